#include "timing.h"

#include "interrupt.h"
#include "ranks/ranks.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BATCH_RUNS = 32 };

const double warm_up_seconds = 0.1;

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

typedef struct {
    ferry_queue *queue;
    bool uses_host_clock;
    ferry_event *start[BATCH_RUNS], *stop[BATCH_RUNS];
} stopwatch;

/* Ranks take turns on a GPU that they share, and its events would leave out the others' turns. */
static stopwatch stopwatch_for(const target *on)
{
    return (stopwatch){.queue = on->queue,
                       .uses_host_clock = on->sharers > 1 && on->device->device_class == FERRY_GPU};
}

static void destroy_events(stopwatch *watch)
{
    for (int run = 0; run < BATCH_RUNS; run++) {
        if (watch->start[run])
            ferry_event_destroy(watch->start[run]);
        if (watch->stop[run])
            ferry_event_destroy(watch->stop[run]);
    }
}

/* Ranks that are early doze in the first meeting, so they leave the second closer together. */
static ferry_status start_together(ferry_queue *queue)
{
    if (!has_other_ranks())
        return FERRY_OK;
    FERRY_TRY(ferry_wait(queue));
    FERRY_TRY(meet_ranks("a run"));
    return meet_ranks("the start of a run");
}

/* A whole batch is queued before any of it is read, so that a GPU does not idle between runs. */
static ferry_status time_batch(stopwatch *watch, const trial *what, int runs, double *seconds)
{
    for (int run = 0; run < runs; run++) {
        if (!watch->start[run]) {
            FERRY_TRY(ferry_event_create(watch->queue, &watch->start[run]));
            FERRY_TRY(ferry_event_create(watch->queue, &watch->stop[run]));
        }
    }
    for (int run = 0; run < runs; run++) {
        FERRY_TRY(check_interrupt());
        if (what->steps.reset)
            FERRY_TRY(what->steps.reset(what->state));
        FERRY_TRY(start_together(watch->queue));
        double begun = watch->uses_host_clock ? clock_seconds() : 0;
        /* Other ranks may be waiting for this launch, whatever happens. */
        ferry_status started = ferry_event_record(watch->queue, watch->start[run]);
        FERRY_TRY(what->steps.launch(what->state));
        FERRY_TRY(started);
        FERRY_TRY(ferry_event_record(watch->queue, watch->stop[run]));
        if (watch->uses_host_clock) {
            FERRY_TRY(ferry_wait(watch->queue));
            seconds[run] = clock_seconds() - begun;
        }
        if (what->finish)
            FERRY_TRY(what->finish(what->state));
    }
    FERRY_TRY(ferry_wait(watch->queue));
    for (int run = 0; run < runs && !watch->uses_host_clock; run++)
        FERRY_TRY(ferry_event_seconds(watch->start[run], watch->stop[run], &seconds[run]));
    return FERRY_OK;
}

/* Between two runs, it is interpolated. */
static double quantile(const double *sorted, int count, double fraction)
{
    double place = fraction * (count - 1), below = sorted[(int)floor(place)];
    return below + (place - floor(place)) * (sorted[(int)ceil(place)] - below);
}

/* Makes each of `seconds` the time of the run's slowest rank. `spare` is as long. */
static ferry_status join_times(double *seconds, double *spare, int runs, measurement *result)
{
    memcpy(spare, seconds, (size_t)runs * sizeof *spare);
    FERRY_TRY(combine_over_ranks(RANKS_SUM, spare, runs));
    int best = 0;
    for (int run = 1; run < runs; run++)
        best = spare[run] < spare[best] ? run : best;
    result->own_in_best_run = seconds[best];
    memcpy(spare, seconds, (size_t)runs * sizeof *spare);
    sort_reals(spare, (size_t)runs);
    result->own_median = quantile(spare, runs, 0.5);
    return combine_over_ranks(RANKS_HIGHEST, seconds, runs);
}

static ferry_status time_runs(stopwatch *watch, const trial *what, int runs, measurement *result)
{
    double *seconds = calloc(2 * (size_t)runs, sizeof *seconds);
    if (!seconds)
        return out_of_host_memory();
    ferry_status status = FERRY_OK;
    for (int done = 0; done < runs && status == FERRY_OK; done += BATCH_RUNS)
        status = time_batch(watch, what, runs - done < BATCH_RUNS ? runs - done : BATCH_RUNS,
                            seconds + done);
    for (int run = 0; run < runs && what->repeats; run++)
        seconds[run] /= what->repeats;
    if (status == FERRY_OK)
        status = join_times(seconds, seconds + runs, runs, result);
    sort_reals(seconds, (size_t)runs);
    result->runs = runs;
    result->min = seconds[0];
    result->lower_quartile = quantile(seconds, runs, 0.25);
    result->median = quantile(seconds, runs, 0.5);
    result->upper_quartile = quantile(seconds, runs, 0.75);
    result->max = seconds[runs - 1];
    free(seconds);
    return status;
}

ferry_status time_trial(const target *on, const trial *what, int runs, measurement *result)
{
    stopwatch watch = stopwatch_for(on);
    ferry_status status = time_runs(&watch, what, runs, result);
    destroy_events(&watch);
    return status;
}
