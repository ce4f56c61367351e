#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "workloads/peak/peak.h"
#include "workloads/stream/cases.h"

enum {
    USUAL_SECONDS = 600,
    MOST_SECONDS = 7 * 86400,
    FEWEST_INTERVALS = 10,
    LONGEST_INTERVAL = 60
};

typedef struct {
    int64_t seconds, intervals;
} soak_job;

typedef struct {
    target *on;
    double start;
    int interval;
} soak_place;

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    soak_job *job = state;
    job->seconds = USUAL_SECONDS;
    FERRY_TRY(flag_integer(given, "seconds", 1, MOST_SECONDS, &job->seconds));
    if (h->runs)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a soak fills its --seconds, and takes no --runs");
    job->intervals = (int64_t)fmax(FEWEST_INTERVALS, ceil((double)job->seconds / LONGEST_INTERVAL));
    expect_case(h, "triad", "chains");
    return FERRY_OK;
}

static double elapsed(soak_place at)
{
    return highest_of_ranks(clock_seconds() - at.start);
}

static ferry_status report(harness *h, soak_place at, trial *what, measurement *result)
{
    double seconds = elapsed(at);
    const card_sample *card = &result->card;
    short_text sensors = format_text(
        "; %.0f MHz, %.0f W, %.0f C%s%s", card->clock_hz / 1e6, card->watts, card->celsius,
        card->throttles ? ", throttled by " : "", name_throttles(card->throttles).text);
    what->note = format_text("at %.1f s; %s%s", seconds, what->note.text,
                             card->clock_hz > 0 ? sensors.text : "");
    what->details = json_pack("{s:i, s:f}", "interval", at.interval, "elapsed_seconds", seconds);
    return report_trial(h, at.on, what, result);
}

/* Each half of an interval ends by the schedule, so that the checks do not lengthen the soak. */
static double seconds_until(const soak_job *job, soak_place at, double part)
{
    double end = (at.interval - 1 + part) * (double)job->seconds / (double)job->intervals;
    return fmax(end - elapsed(at), 1e-9);
}

static ferry_status run_interval(const soak_job *job, harness *h, soak_place at,
                                 stream_arrays *arrays)
{
    trial what = stream_trial(arrays, STREAM_TRIAD);
    what.workload = "soak";
    what.seconds = seconds_until(job, at, 0.5);
    measurement result = measure_trial(h, at.on, &what);
    FERRY_TRY(report(h, at, &what, &result));

    what = (trial){.workload = "soak", .seconds = seconds_until(job, at, 1)};
    result = measure_arithmetic(h, at.on, &what);
    return report(h, at, &what, &result);
}

static ferry_status run_on(const soak_job *job, harness *h, target *on)
{
    measure_peak(h, on, FERRY_F64);
    stream_arrays arrays;
    ferry_status status =
        stream_make_arrays(on->queue, FERRY_F64, stream_full_length(h, on, FERRY_F64), &arrays);
    for (soak_place at = {on, clock_seconds(), 1};
         at.interval <= job->intervals && status == FERRY_OK; at.interval++)
        status = run_interval(job, h, at, &arrays);
    stream_free_arrays(&arrays);
    return status;
}

static ferry_status run(void *job, harness *h)
{
    for (int t = 0; t < h->target_count; t++)
        FERRY_TRY(run_on(job, h, &h->targets[t]));
    return FERRY_OK;
}

static const flag flags[] = {
    {"seconds", 0, "N", "How long to keep each device busy (default 600)"},
    {0},
};

const workload soak_workload = {
    .syntax =
        {
            .name = "soak",
            .summary = "Keep a device busy, and show how its speed drifts",
            .description =
                "Triad and multiply-adds of doubles take turns, in ten or more intervals of up to\n"
                "a minute. Each has its rows, and the findings say whether the device slowed "
                "down.\n",
            .examples = "  ferry soak --device cuda --seconds 3600 --results soak.json\n",
            .flags = flags,
        },
    .has_findings = true,
    .job_bytes = sizeof(soak_job),
    .prepare = prepare,
    .run = run,
};
