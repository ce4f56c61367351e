#include "measure.h"

#include "interrupt.h"
#include "ranks/ranks.h"
#include "results/writer.h"
#include "sensors.h"
#include "tuning.h"

#include <limits.h>

enum {
    FEWEST_RUNS = 3,
    FEWEST_LONG_RUNS = 5,
    MOST_RUNS = 200,
    MOST_LONG_RUNS = 2000,
    MOST_LOCAL_RUNS = 21
};

/* Timed runs fill this long in each row, or less where all rows together would pass the second
 * figure. */
static const double row_seconds = 0.5, all_rows_seconds = 25;

/* The rest of a survey goes to warming up, and to making and checking data. */
static const double timed_share_of_survey = 0.25;

/* After a search, timed runs only confirm what it found. */
static const double share_of_budget = 0.02;

static double row_allowance(const harness *h)
{
    double rows = fmax(1, (double)h->case_count * h->target_count);
    if (is_survey(h))
        return timed_share_of_survey * h->survey.seconds / rows;
    double even_share = all_rows_seconds / rows;
    return fmin(row_seconds, is_tuning(h) ? share_of_budget * h->tuning.budget : even_share);
}

static int runs_in_allowance(const harness *h, const trial *what, double run_seconds)
{
    if (what->seconds > 0)
        return (int)fmax(FEWEST_RUNS, fmin(MAX_RUNS, what->seconds / fmax(run_seconds, 1e-9)));
    bool is_long = h->survey.breadth == SURVEY_LONG;
    double runs = row_allowance(h) / fmax(run_seconds, 1e-9);
    return (int)fmax(is_long ? FEWEST_LONG_RUNS : FEWEST_RUNS,
                     fmin(is_long ? MOST_LONG_RUNS : MOST_RUNS, runs));
}

/* It follows a first launch, which may have compiled the kernel and so does not tell the pace. */
static ferry_status warm_up(const harness *h, const target *on, const trial *what, int fewest_runs,
                            measurement *last)
{
    bool is_gpu = on->device->device_class == FERRY_GPU && !is_check_device(on->device);
    int most_runs = is_gpu && !what->is_warm ? INT_MAX : what->warm_up_runs;
    bool takes_full_time = what->warm_up_runs && !is_survey(h);
    double end =
        clock_seconds() + fmin(warm_up_seconds, takes_full_time ? INFINITY : row_allowance(h));
    for (int run = 1; on_all_ranks(run < fewest_runs || (run < most_runs && clock_seconds() < end));
         run++)
        FERRY_TRY(time_trial(on, what, 1, last));
    return FERRY_OK;
}

/* Ranks that wait for each other all take as long as the slowest, so it takes runs without the
 * waiting to tell which that is. */
static ferry_status time_local_work(const target *on, const trial *what, int runs,
                                    measurement *result)
{
    const trial local = {.steps = {.launch = what->launch_local}, .state = what->state};
    return time_trial(on, &local, runs < MOST_LOCAL_RUNS ? runs : MOST_LOCAL_RUNS, result);
}

static ferry_status find_spread(double own_seconds, rank_spread *spread)
{
    double highest[] = {own_seconds, -own_seconds};
    FERRY_TRY(combine_over_ranks(RANKS_HIGHEST, highest, 2));
    double rank = own_seconds == highest[0] ? own_rank() : rank_count() - 1;
    FERRY_TRY(combine_over_ranks(RANKS_LOWEST, &rank, 1));
    *spread = (rank_spread){ranks_transport() ? rank_count() : 0, fabs(highest[1]), highest[0],
                            (int)rank, host_of_rank((int)rank)};
    return FERRY_OK;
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

static ferry_status run_steps(harness *h, const target *on, trial *what, measurement *result)
{
    FERRY_TRY(check_interrupt());
    FERRY_TRY(add_up_costs(what));
    if (what->steps.set_up)
        FERRY_TRY(what->steps.set_up(what->state));
    if (is_tuning(h))
        FERRY_TRY(tune_trial(h, on, what, &result->tuning));
    FERRY_TRY(watch_launch(on, what, &result->tuning));
    if (what->settle)
        FERRY_TRY(what->settle(what->state, on));
    int runs = what->runs ? what->runs : h->runs;
    measurement last = {0};
    FERRY_TRY(warm_up(h, on, what, runs ? 1 : 2, &last));
    runs = (int)lowest_of_ranks(
        runs ? runs : runs_in_allowance(h, what, last.median * fmax(what->repeats, 1)));
    measurement local = {0};
    bool waits_for_others = what->launch_local && has_other_ranks();
    if (waits_for_others)
        FERRY_TRY(time_local_work(on, what, runs, &local));
    FERRY_TRY(what->steps.poison(what->state));
    FERRY_TRY(time_trial(on, what, runs, result));
    result->card = sample_sensors(on->card);
    FERRY_TRY(what->steps.check(what->state));
    return find_spread(waits_for_others ? local.own_median : result->own_median, &result->spread);
}

measurement measure_trial(harness *h, const target *on, trial *what)
{
    short_text subject = format_text("%s %s on %s", what->workload, what->name, on->device->name);
    show_progress("%s", subject.text);

    ferry_status status = meet_ranks(what->workload);
    measurement result = {.never_began = status != FERRY_OK};
    if (status == FERRY_OK)
        status = run_steps(h, on, what, &result);
    if (status != FERRY_OK && has_other_ranks())
        status = stop_ranks(subject.text, status);
    result.verified = status == FERRY_OK;
    if (!result.verified)
        result.problem = format_text("%s", ferry_error());
    if (!is_interrupted())
        note_failure(h, subject.text, status);
    return result;
}

void record_if_failed(harness *h, const target *on, const trial *what, const measurement *result)
{
    if (result->verified || result->never_began || is_interrupted() || !h->results)
        return;
    result_record record = {.workload = what->workload,
                            .name = what->name,
                            .variant = what->variant.text,
                            .note = "",
                            .on = on,
                            .measured = result,
                            .bytes = what->bytes,
                            .flops = what->flops};
    if (json_array_append_new(h->results, describe_result(&record)))
        note_failure(h, what->workload, out_of_host_memory());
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
