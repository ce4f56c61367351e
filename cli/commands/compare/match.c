#include "match.h"

#include "results/job.h"

#include <stdlib.h>
#include <string.h>

/* One document's results that have no partner yet. */
typedef struct {
    const saved_result **results;
    size_t count;
} unmatched;

typedef int result_order(const saved_result *a, const saved_result *b);

static int by_case(const saved_result *a, const saved_result *b)
{
    int order = strcmp(a->device, b->device);
    return order ? order : saved_order_cases(a, b);
}

static int by_variant(const saved_result *a, const saved_result *b)
{
    int order = by_case(a, b);
    return order ? order : strcmp(a->variant, b->variant);
}

static int by_shape(const saved_result *a, const saved_result *b)
{
    int order = strcmp(a->device, b->device);
    return order ? order : saved_order_shapes(a, b);
}

/* Repeats keep the order of their file. */
static int order_stably(const void *left, const void *right, void *order)
{
    const saved_result *a = *(const saved_result *const *)left;
    const saved_result *b = *(const saved_result *const *)right;
    int found = (*(result_order **)order)(a, b);
    return found ? found : (a > b) - (a < b);
}

static void add_pair(matching *found, const saved_result *before, const saved_result *after)
{
    case_pair pair = judge_pair(before, after, found->threshold);
    found->pairs[found->pair_count++] = pair;
    found->counts[pair.verdict]++;
    found->resized_count += is_resized(&pair);
    found->common_count += before && after;
}

short_text resizing_of(const matching *found, const case_pair *pair)
{
    return saved_resizing(found->before, pair->before, found->after, pair->after);
}

/* Sizes that differ on the same hardware were chosen so, and are other cases. */
static bool can_pair(const matching *found, const saved_result *before, const saved_result *after)
{
    const case_pair pair = {.before = before, .after = after};
    return !is_resized(&pair) || *resizing_of(found, &pair).text;
}

static void pair_equals(matching *found, result_order *order, unmatched *before, unmatched *after)
{
    qsort_r(before->results, before->count, sizeof *before->results, order_stably, &order);
    qsort_r(after->results, after->count, sizeof *after->results, order_stably, &order);
    size_t i = 0, j = 0, before_left = 0, after_left = 0;
    while (i < before->count || j < after->count) {
        int side = i == before->count  ? 1
                   : j == after->count ? -1
                                       : order(before->results[i], after->results[j]);
        if (side < 0 || (side == 0 && !can_pair(found, before->results[i], after->results[j])))
            before->results[before_left++] = before->results[i++];
        else if (side > 0)
            after->results[after_left++] = after->results[j++];
        else
            add_pair(found, before->results[i++], after->results[j++]);
    }
    before->count = before_left;
    after->count = after_left;
}

static unmatched results_that_ran(const saved_document *document, const saved_result **room)
{
    unmatched all = {room, 0};
    for (size_t k = 0; k < document->result_count; k++)
        if (document->results[k].check != SAVED_SKIPPED)
            room[all.count++] = &document->results[k];
    return all;
}

/* The pairs of one verdict have their subjects in one document. */
static int order_pairs(const void *left, const void *right)
{
    const case_pair *a = left, *b = right;
    if (a->verdict != b->verdict)
        return (int)a->verdict - (int)b->verdict;
    return (subject_of(a) > subject_of(b)) - (subject_of(a) < subject_of(b));
}

ferry_status match_cases(matching *found)
{
    size_t most = found->before->result_count + found->after->result_count + 1;
    const saved_result **room = calloc(most, sizeof *room);
    found->pairs = calloc(most, sizeof *found->pairs);
    if (!room || !found->pairs) {
        free(room);
        return out_of_host_memory();
    }
    unmatched before = results_that_ran(found->before, room);
    unmatched after = results_that_ran(found->after, room + before.count);
    pair_equals(found, by_variant, &before, &after);
    pair_equals(found, by_case, &before, &after);
    pair_equals(found, by_shape, &before, &after);
    for (size_t k = 0; k < before.count; k++)
        add_pair(found, before.results[k], NULL);
    for (size_t k = 0; k < after.count; k++)
        add_pair(found, NULL, after.results[k]);
    qsort(found->pairs, found->pair_count, sizeof *found->pairs, order_pairs);
    free(room);
    return FERRY_OK;
}

bool has_passed(const matching *found)
{
    return found->common_count && !found->counts[VERDICT_SLOWER] &&
           !found->counts[VERDICT_UNVERIFIED] &&
           (found->allows_missing || !found->counts[VERDICT_MISSING]);
}
