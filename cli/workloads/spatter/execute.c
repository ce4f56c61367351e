#include "execute.h"

#include "check.h"
#include "results.h"

enum { LONGEST_LISTED_PATTERN = 1024 };

typedef struct {
    const spatter_plan *plan;
    spatter_buffers buffers;
} execution;

static ferry_status poison(void *state)
{
    const spatter_plan *plan = ((execution *)state)->plan;
    const spatter_buffers *b = &((execution *)state)->buffers;
    uint64_t word = SPATTER_POISON;
    if (plan->config->kernel == SPATTER_SCATTER)
        return ferry_fill(b->queue, b->sparse, plan->sparse_length, &word, sizeof word);
    FERRY_TRY(ferry_fill(b->queue, b->dense, plan->dense_length, &word, sizeof word));
    return ferry_fill(b->queue, b->checksum, 1, &word, sizeof word);
}

static ferry_status set_up(void *state)
{
    const spatter_plan *plan = ((execution *)state)->plan;
    spatter_buffers *b = &((execution *)state)->buffers;
    FERRY_TRY(FERRY_NEW(b->queue, &b->pattern, plan->layout.length));
    FERRY_TRY(FERRY_NEW(b->queue, &b->sparse, plan->sparse_length));
    FERRY_TRY(FERRY_NEW(b->queue, &b->dense, plan->dense_length));
    FERRY_TRY(FERRY_NEW(b->queue, &b->checksum, 1));
    FERRY_TRY(ferry_copy(b->queue, b->pattern, plan->config->pattern.entries,
                         (size_t)plan->layout.length * sizeof *b->pattern));
    if (plan->config->kernel == SPATTER_GATHER)
        return spatter_fill_sparse(b->queue, ferry_range(plan->sparse_length), b->sparse);
    return spatter_fill_dense(b->queue, ferry_range(plan->dense_length), b->dense);
}

static ferry_status launch(void *state)
{
    const execution *e = state;
    return spatter_launch(e->plan, &e->buffers);
}

static ferry_status check(void *state)
{
    const execution *e = state;
    return spatter_check(e->plan, &e->buffers);
}

static json_t *describe_pattern(const spatter_pattern *pattern)
{
    if (pattern->length > LONGEST_LISTED_PATTERN)
        return NULL;
    json_t *entries = json_array();
    for (ferry_index j = 0; j < pattern->length; j++) {
        if (json_array_append_new(entries, json_integer(pattern->entries[j]))) {
            json_decref(entries);
            return NULL;
        }
    }
    return entries;
}

static json_t *describe_plan(const spatter_plan *plan, int64_t suite_count)
{
    const spatter_config *config = plan->config;
    return json_pack("{s:s, s:I, s:o*, s:I, s:I, s:i, s:I, s:o*}", "kernel",
                     spatter_kernel_name(config->kernel), "count", (json_int_t)config->count,
                     "scaled_from", suite_count ? json_integer(suite_count) : NULL, "delta",
                     (json_int_t)config->delta, "wrap", (json_int_t)config->wrap, "team_size",
                     plan->team_size, "pattern_length", (json_int_t)config->pattern.length,
                     "pattern", describe_pattern(&config->pattern));
}

static short_text note_of(const spatter_config *config, int64_t suite_count)
{
    const char *kernel = spatter_kernel_name(config->kernel);
    short_text count = format_count(config->count), original = format_count(suite_count);
    if (suite_count)
        return format_text("%s, count %s, scaled from %s", kernel, count.text, original.text);
    return format_text("%s, count %s", kernel, count.text);
}

ferry_status spatter_execute(harness *h, const target *on, const spatter_plan *plan,
                             int64_t suite_count)
{
    const spatter_config *config = plan->config;
    execution e = {plan, {.queue = on->queue}};
    trial what = {
        .workload = "spatter",
        .name = config->name,
        .variant = format_text("%s", spatter_variant_name(plan->variant)),
        .note = note_of(config, suite_count),
        .bytes = spatter_bytes_moved(config),
        .details = describe_plan(plan, suite_count),
        .runs = h->runs ? h->runs : (int)config->runs,
        .steps = {.set_up = set_up, .poison = poison, .launch = launch, .check = check},
        .state = &e,
    };
    ferry_status status = run_trial(h, on, &what);
    ferry_free(on->queue, e.buffers.pattern);
    ferry_free(on->queue, e.buffers.sparse);
    ferry_free(on->queue, e.buffers.dense);
    ferry_free(on->queue, e.buffers.checksum);
    return status;
}
