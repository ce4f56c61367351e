/* Findings about how the cases went on one device. */
#include "evidence.h"
#include "results/job.h"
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

/* Times of one case's steady intervals. */
typedef struct {
    int count;
    double least, most;
    double least_early, least_late; /* of the first quarter of the soak, and of the last */
} soak_times;

static soak_times times_of_soak(const evidence *from, const char *name)
{
    const saved_result *first = from->run->results, *end = first + from->run->result_count;
    double intervals = 0;
    for (const saved_result *each = first; each < end; each++)
        intervals = fmax(intervals, each->on == from->device ? saved_detail(each, "interval") : 0);
    soak_times times = {0, INFINITY, 0, INFINITY, INFINITY};
    for (const saved_result *each = first; each < end; each++) {
        if (each->on != from->device || !saved_is_of(each, "soak") || !is_steady(each) ||
            strcmp(each->name, name) != 0)
            continue;
        double seconds = each->seconds.median, interval = saved_detail(each, "interval");
        times.count++;
        times.least = fmin(times.least, seconds);
        times.most = fmax(times.most, seconds);
        if (4 * (interval - 1) < intervals)
            times.least_early = fmin(times.least_early, seconds);
        if (4 * (intervals - interval) < intervals)
            times.least_late = fmin(times.least_late, seconds);
    }
    return times;
}

/* A passing neighbour slows some intervals, and heat slows all the later ones. */
static void find_drift_of(evidence *from, const char *name)
{
    soak_times times = times_of_soak(from, name);
    if (times.count < FEWEST_INTERVALS || isinf(times.least_early) || isinf(times.least_late))
        return;
    double loss = 1 - times.least_early / times.least_late;
    if (loss > clear_drift)
        say(from, WARNING, from->device,
            "DRIFT: %s was %.0f%% slower at its best in the last quarter than in the first.", name,
            100 * loss);
    else
        say(from, REMARK, from->device,
            "No drift in %s; its slowest steady interval was %.1f%% below its fastest.", name,
            100 * (1 - times.least / times.most));
}

void find_drift(evidence *from)
{
    find_drift_of(from, "triad");
    find_drift_of(from, "f64");
}
