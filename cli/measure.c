#include "measure.h"

#include "interrupt.h"
#include "tuning.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>

enum {
    FEWEST_RUNS = 3,
    FEWEST_LONG_RUNS = 5,
    MOST_RUNS = 200,
    MOST_LONG_RUNS = 2000,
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
    ferry_event *start[BATCH_RUNS], *stop[BATCH_RUNS];
} stopwatch;

static void put_away(stopwatch *watch)
{
    for (int run = 0; run < BATCH_RUNS; run++) {
        if (watch->start[run])
            ferry_event_destroy(watch->start[run]);
        if (watch->stop[run])
            ferry_event_destroy(watch->stop[run]);
    }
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
        FERRY_TRY(ferry_event_record(watch->queue, watch->start[run]));
        FERRY_TRY(what->steps.launch(what->state));
        FERRY_TRY(ferry_event_record(watch->queue, watch->stop[run]));
        if (what->finish)
            FERRY_TRY(what->finish(what->state));
    }
    FERRY_TRY(ferry_wait(watch->queue));
    for (int run = 0; run < runs; run++)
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

static ferry_status time_runs(stopwatch *watch, const trial *what, int runs, measurement *result)
{
    double *seconds = calloc((size_t)runs, sizeof *seconds);
    if (!seconds)
        return out_of_host_memory();
    ferry_status status = FERRY_OK;
    for (int done = 0; done < runs && status == FERRY_OK; done += BATCH_RUNS)
        status = time_batch(watch, what, runs - done < BATCH_RUNS ? runs - done : BATCH_RUNS,
                            seconds + done);
    for (int run = 0; run < runs && what->repeats; run++)
        seconds[run] /= what->repeats;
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
    for (int run = 1; run < fewest_runs || (run < most_runs && clock_seconds() < end); run++)
        FERRY_TRY(time_batch(watch, what, 1, pace));
    return FERRY_OK;
}

static ferry_status run_steps(harness *h, const target *on, stopwatch *watch, const trial *what,
                              measurement *result)
{
    FERRY_TRY(check_interrupt());
    if (what->steps.set_up)
        FERRY_TRY(what->steps.set_up(what->state));
    if (is_tuning(h))
        FERRY_TRY(tune_trial(h, on, what, &result->tuning));
    FERRY_TRY(watch_launch(on, what, &result->tuning));
    int runs = what->runs ? what->runs : h->runs;
    double pace = 0;
    FERRY_TRY(warm_up(h, watch, what, runs ? 1 : 2, &pace));
    FERRY_TRY(what->steps.poison(what->state));
    FERRY_TRY(time_runs(watch, what, runs ? runs : runs_in_allowance(h, pace), result));
    return what->steps.check(what->state);
}

measurement measure_trial(harness *h, const target *on, const trial *what)
{
    short_text subject = format_text("%s %s on %s", what->workload, what->name, on->device->name);
    show_progress("%s", subject.text);

    stopwatch watch = {.queue = on->queue};
    measurement result = {0};
    ferry_status status = run_steps(h, on, &watch, what, &result);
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
    stopwatch watch = {.queue = on->queue};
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
