/* Findings about how the cases went on one device. */
#include "evidence.h"
#include "results/job.h"
#include "results/medians.h"
#include "terminal/status.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NOISY_NAMES = 4, MOST_FAILED_NAMES = 24, FEWEST_INTERVALS = 4 };

static const double clear_lag = 1.2, clear_drift = 0.05;

typedef bool result_test(const saved_result *result);

typedef struct {
    char text[MESSAGE_BYTES - 64];
    int count;
} name_list;

static name_list list_results(const evidence *from, result_test *test, int most_names)
{
    name_list list = {"", 0};
    size_t length = 0;
    const saved_document *run = from->run;
    for (const saved_result *r = run->results; r < run->results + run->result_count; r++) {
        if (r->on != from->device || !test(r) || list.count++ >= most_names)
            continue;
        short_text name = name_result(r);
        length += (size_t)snprintf(list.text + length, sizeof list.text - length, "%s%s",
                                   length ? ", " : "", name.text);
    }
    if (list.count > most_names)
        snprintf(list.text + length, sizeof list.text - length, " and %d more",
                 list.count - most_names);
    return list;
}

static bool has_failed(const saved_result *result)
{
    return result->check == SAVED_FAILED;
}

void find_failures(evidence *from)
{
    name_list list = list_results(from, has_failed, MOST_FAILED_NAMES);
    if (list.count)
        say(from, WARNING, from->device, "WRONG OR FAILED: %s.", list.text);
}

static bool is_noisy(const saved_result *result)
{
    return result->is_noisy;
}

void find_noise(evidence *from)
{
    name_list list = list_results(from, is_noisy, MOST_NOISY_NAMES);
    if (list.count)
        say(from, REMARK, from->device, "Noisy timings, on which no finding rests: %s.", list.text);
}

static bool has_lagging_rank(const evidence *from, const saved_result *result)
{
    return result->on == from->device && is_steady(result) &&
           result->ranks.slowest_seconds > clear_lag * result->ranks.fastest_seconds;
}

/* Chance and uneven shares make some rank the slowest, but not the same one in most cases. */
void find_slow_rank(evidence *from)
{
    const saved_result *first = from->run->results, *end = first + from->run->result_count;
    int cases = 0;
    for (const saved_result *each = first; each < end; each++)
        cases += each->on == from->device && is_steady(each);
    for (const saved_result *suspect = first; suspect < end; suspect++) {
        if (!has_lagging_rank(from, suspect))
            continue;
        int lags = 0;
        for (const saved_result *each = suspect; each < end; each++)
            lags += has_lagging_rank(from, each) &&
                    each->ranks.slowest_rank == suspect->ranks.slowest_rank;
        if (2 * lags <= cases)
            continue;
        say(from, WARNING, from->device,
            "A SLOW RANK: rank %.0f on %s takes over %.1f times as long as the fastest in %d of %d "
            "steady cases.",
            suspect->ranks.slowest_rank, suspect->ranks.slowest_host, clear_lag, lags, cases);
        return;
    }
}

static bool is_interval(const evidence *from, const saved_result *result, const char *name)
{
    return result->on == from->device && saved_is_of(result, "soak") && !strcmp(result->name, name);
}

/* Lists the times of the steady intervals from `first` to `last`, and returns their count. */
static size_t list_intervals(const evidence *from, const char *name, double first, double last,
                             double *times)
{
    const saved_document *run = from->run;
    size_t count = 0;
    for (const saved_result *each = run->results; each < run->results + run->result_count; each++)
        if (is_interval(from, each, name) && is_steady(each) &&
            saved_detail(each, "interval") >= first && saved_detail(each, "interval") <= last)
            times[count++] = each->seconds.median;
    return count;
}

/* A passing neighbour slows some intervals, and heat slows most of the later ones. */
static void judge_drift(evidence *from, const char *name, double intervals, double *times)
{
    double quarter = ceil(intervals / 4);
    size_t count = list_intervals(from, name, 1, quarter, times);
    double early = count ? lower_median(times, count) : 0;
    count = list_intervals(from, name, intervals - quarter + 1, intervals, times);
    double late = count ? lower_median(times, count) : 0;
    if (early <= 0 || late <= 0 || intervals < FEWEST_INTERVALS) {
        say(from, REMARK, from->device, "Too few intervals of %s were steady to judge its drift.",
            name);
    } else if (early / late < 1 - clear_drift) {
        say(from, WARNING, from->device,
            "DRIFT: %s was %.0f%% slower in the last quarter than in the first.", name,
            100 * (1 - early / late));
    } else {
        count = list_intervals(from, name, 1, intervals, times);
        sort_reals(times, count);
        say(from, REMARK, from->device,
            "In the last quarter, %s had %.0f%% of its speed in the first; its slowest steady "
            "interval had %.0f%% of its fastest.",
            name, 100 * early / late, 100 * times[0] / times[count - 1]);
    }
}

static void find_drift_of(evidence *from, const char *name)
{
    const saved_document *run = from->run;
    double intervals = 0;
    for (const saved_result *each = run->results; each < run->results + run->result_count; each++)
        intervals += is_interval(from, each, name);
    double *times = calloc((size_t)intervals + 1, sizeof *times);
    from->has_lost_any |= !times;
    if (times && intervals > 0)
        judge_drift(from, name, intervals, times);
    free(times);
}

void find_drift(evidence *from)
{
    find_drift_of(from, "triad");
    find_drift_of(from, "f64");
}
