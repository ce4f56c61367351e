#include "verdict.h"

#include "job.h"

#include <math.h>
#include <string.h>

/* With fewer, one slow run reaches the upper quartile. */
enum { FEWEST_RUNS_FOR_QUARTILES = 5 };

/* Of a normal distribution, in standard deviations. */
static const double quartiles_apart = 1.349;

/* The resolution that CUDA gives for its events. */
static const double gpu_tick_seconds = 0.5e-6;

/* Copies cross a bus and memory that all the host's work shares, so they move between processes
 * by far more than one process sees. A link of half the width or speed still shows. */
static const double least_noise_of_copies = 0.5;

/* How many standard deviations the least of so many normal values lies under their median. */
static double reach_of_minimum(double runs)
{
    return 0.45 * (1 + log(fmax(runs, 3)));
}

/* One run's standard deviation over the median. A disturbance can make a run any amount slower, and
 * none faster, so the maximum is never used. */
static double spread_of(const saved_result *r)
{
    if (r->seconds.upper_quartile > 0 && r->runs >= FEWEST_RUNS_FOR_QUARTILES)
        return (r->seconds.upper_quartile - r->seconds.lower_quartile) / quartiles_apart /
               r->seconds.median;
    return (r->seconds.median - r->seconds.min) / reach_of_minimum(r->runs) / r->seconds.median;
}

/* More runs do not shrink it: they share one process's clocks, pages and neighbours. */
static double noise_of(const saved_result *before, const saved_result *after)
{
    double noise = 2 * hypot(spread_of(before), spread_of(after));
    if (!strcmp(after->workload, "copies"))
        return fmax(noise, least_noise_of_copies);
    if (strcmp(after->on->device_class, "gpu") != 0 || saved_is_of(after, "latency"))
        return noise;
    return fmax(noise, gpu_tick_seconds / fmin(before->seconds.median, after->seconds.median));
}

/* What slows the code also slows its best run, and a busy neighbour often does not. */
static bool is_surely_slower(double ratio, double best_ratio, double noise, double threshold)
{
    return ratio > 1 + fmax(noise, threshold) && best_ratio > 1 + threshold / 2;
}

case_pair judge_times(const saved_result *before, const saved_result *after, double threshold)
{
    case_pair pair = {before, after, .noise = noise_of(before, after)};
    double (*work)(const saved_result *) = is_resized(&pair) ? saved_work_at_any_size : saved_work;
    double scale = work(before) / work(after);
    pair.ratio = scale * after->seconds.median / before->seconds.median;
    bool has_best = before->seconds.min > 0 && after->seconds.min > 0;
    pair.best_ratio = has_best ? scale * after->seconds.min / before->seconds.min : pair.ratio;
    if (is_surely_slower(pair.ratio, pair.best_ratio, pair.noise, threshold))
        pair.verdict = VERDICT_SLOWER;
    else if (is_surely_slower(1 / pair.ratio, 1 / pair.best_ratio, pair.noise, threshold))
        pair.verdict = VERDICT_FASTER;
    else if (fmax(pair.ratio, 1 / pair.ratio) > 1 + threshold)
        pair.verdict = VERDICT_NOISY;
    return pair;
}

static bool has_failed(const saved_result *result)
{
    return result && result->check == SAVED_FAILED;
}

/* Turning a check off must not be a way to pass. */
static bool has_lost_check(const saved_result *before, const saved_result *after)
{
    return before && before->check != SAVED_UNCHECKED && after->check == SAVED_UNCHECKED;
}

case_pair judge_pair(const saved_result *before, const saved_result *after, double threshold)
{
    case_pair pair = {.before = before, .after = after};
    if (!after) {
        pair.verdict = VERDICT_MISSING;
    } else if (has_failed(after) || has_lost_check(before, after)) {
        pair.verdict = VERDICT_UNVERIFIED;
    } else if (has_failed(before)) {
        pair.verdict = VERDICT_FIXED;
    } else if (!before) {
        pair.verdict = VERDICT_NEW;
    } else if (!saved_has_speed(before) || !saved_has_speed(after)) {
        pair.verdict =
            saved_has_speed(before) || saved_has_speed(after) ? VERDICT_NOISY : VERDICT_SAME;
    } else {
        pair = judge_times(before, after, threshold);
    }
    return pair;
}

const char *verdict_name(verdict_kind kind)
{
    static const char *const names[VERDICT_COUNT] = {"same",  "faster",  "noisy",      "new",
                                                     "fixed", "missing", "unverified", "slower"};
    return names[kind];
}
