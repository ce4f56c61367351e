#include "measure.h"

#include "interrupt.h"
#include "ranks/ranks.h"
#include "tuning.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    FEWEST_RUNS = 3,
    FEWEST_LONG_RUNS = 5,
    MOST_RUNS = 200,
    MOST_LONG_RUNS = 2000,
    MOST_RUNS_ALONE = 21,
    BATCH_RUNS = 32
};

/* Timed runs fill this long in each row, or less where all rows together would pass the second
 * figure. */
static const double row_seconds = 0.5, all_rows_seconds = 25;

/* The rest of a survey goes to warming up, and to making and checking data. */
static const double timed_share_of_survey = 0.25;

/* After a search, timed runs only confirm what it found. */
static const double share_of_budget = 0.02;

const double warm_up_seconds = 0.1;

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

static void put_away(stopwatch *watch)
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

static int compare_reals(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_reals(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_reals);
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
    sort_reals(spare, runs);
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
    sort_reals(seconds, runs);
    result->runs = runs;
    result->min = seconds[0];
    result->lower_quartile = quantile(seconds, runs, 0.25);
    result->median = quantile(seconds, runs, 0.5);
    result->upper_quartile = quantile(seconds, runs, 0.75);
    result->max = seconds[runs - 1];
    free(seconds);
    return status;
}

static double row_allowance(const harness *h)
{
    double rows = fmax(1, (double)h->case_count * h->target_count);
    if (is_survey(h))
        return timed_share_of_survey * h->survey.seconds / rows;
    double even_share = all_rows_seconds / rows;
    return fmin(row_seconds, is_tuning(h) ? share_of_budget * h->tuning.budget : even_share);
}

static int runs_in_allowance(const harness *h, double run_seconds)
{
    bool is_long = h->survey.breadth == SURVEY_LONG;
    double runs = row_allowance(h) / fmax(run_seconds, 1e-9);
    return (int)fmax(is_long ? FEWEST_LONG_RUNS : FEWEST_RUNS,
                     fmin(is_long ? MOST_LONG_RUNS : MOST_RUNS, runs));
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* It follows a first launch, which may have compiled the kernel and so does not tell the pace. */
static ferry_status warm_up(const harness *h, stopwatch *watch, const trial *what, int fewest_runs,
                            double *pace)
{
    const ferry_device *device = ferry_queue_device(watch->queue);
    bool is_gpu = device->device_class == FERRY_GPU && !is_check_device(device);
    int most_runs = is_gpu ? INT_MAX : what->warm_up_runs;
    bool takes_full_time = what->warm_up_runs && !is_survey(h);
    double end =
        clock_seconds() + fmin(warm_up_seconds, takes_full_time ? INFINITY : row_allowance(h));
    for (int run = 1; on_all_ranks(run < fewest_runs || (run < most_runs && clock_seconds() < end));
         run++)
        FERRY_TRY(time_batch(watch, what, 1, pace));
    return FERRY_OK;
}

/* Ranks that wait for each other all take as long as the slowest, so it takes runs without the
 * waiting to tell which that is. */
static ferry_status time_alone(stopwatch *watch, const trial *what, int runs, measurement *result)
{
    const trial alone = {.steps = {.launch = what->launch_alone}, .state = what->state};
    return time_runs(watch, &alone, runs < MOST_RUNS_ALONE ? runs : MOST_RUNS_ALONE, result);
}

static ferry_status add_up_costs(trial *what)
{
    double costs[] = {(double)what->bytes, (double)what->flops};
    FERRY_TRY(combine_over_ranks(RANKS_SUM, costs, 2));
    if (has_other_ranks()) {
        what->bytes = (int64_t)fmin(costs[0], 9e18);
        what->flops = (int64_t)fmin(costs[1], 9e18);
    }
    return FERRY_OK;
}

static ferry_status run_steps(harness *h, const target *on, stopwatch *watch, trial *what,
                              measurement *result)
{
    FERRY_TRY(check_interrupt());
    FERRY_TRY(add_up_costs(what));
    if (what->steps.set_up)
        FERRY_TRY(what->steps.set_up(what->state));
    if (is_tuning(h))
        FERRY_TRY(tune_trial(h, on, what, &result->tuning));
    FERRY_TRY(watch_launch(on, what, &result->tuning));
    int runs = what->runs ? what->runs : h->runs;
    double pace = 0;
    FERRY_TRY(warm_up(h, watch, what, runs ? 1 : 2, &pace));
    runs = (int)lowest_of_ranks(runs ? runs : runs_in_allowance(h, pace));
    measurement alone = {0};
    bool waits_for_others = what->launch_alone && has_other_ranks();
    if (waits_for_others)
        FERRY_TRY(time_alone(watch, what, runs, &alone));
    FERRY_TRY(what->steps.poison(what->state));
    FERRY_TRY(time_runs(watch, what, runs, result));
    FERRY_TRY(what->steps.check(what->state));
    return find_spread(waits_for_others ? alone.own_median : result->own_median, &result->spread);
}

measurement measure_trial(harness *h, const target *on, trial *what)
{
    short_text subject = format_text("%s %s on %s", what->workload, what->name, on->device->name);
    show_progress("%s", subject.text);

    stopwatch watch = stopwatch_for(on);
    ferry_status status = meet_ranks(what->workload);
    measurement result = {.never_began = status != FERRY_OK};
    if (status == FERRY_OK)
        status = run_steps(h, on, &watch, what, &result);
    if (status != FERRY_OK && has_other_ranks())
        status = stop_ranks(subject.text, status);
    result.verified = status == FERRY_OK;
    if (!result.verified)
        result.problem = format_text("%s", ferry_error());
    if (!is_interrupted())
        note_failure(h, subject.text, status);
    put_away(&watch);
    return result;
}

ferry_status time_trial(const target *on, const trial *what, int runs, measurement *result)
{
    stopwatch watch = stopwatch_for(on);
    ferry_status status = time_runs(&watch, what, runs, result);
    put_away(&watch);
    return status;
}

bool is_noisy(const measurement *result)
{
    return result->verified && result->runs >= FEWEST_RUNS &&
           100 * (result->upper_quartile - result->lower_quartile) > NOISY_PERCENT * result->median;
}

double bandwidth_of(const trial *what, const measurement *result)
{
    return result->verified && result->median > 0 ? (double)what->bytes / result->median : 0;
}

reading bandwidth_reading(const trial *what, const measurement *result)
{
    return (reading){bandwidth_of(what, result), is_noisy(result)};
}

double flop_rate_of(const trial *what, const measurement *result)
{
    return result->verified && result->median > 0 ? (double)what->flops / result->median : 0;
}

double share_of_roofline(const target *on, const trial *what, const measurement *result)
{
    if (what->peak <= 0)
        return 0;
    double of_memory = on->ceiling.best > 0 ? bandwidth_of(what, result) / on->ceiling.best : 0;
    return fmax(of_memory, flop_rate_of(what, result) / what->peak);
}
