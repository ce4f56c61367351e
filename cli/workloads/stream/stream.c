#include "cases.h"
#include "harness/ceilings/ceilings.h"
#include "harness/reporting.h"
#include "harness/workload.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    ferry_index size; /* 0 to follow each device's cache */
    ferry_type type;
} stream_job;

static void expect_cases(harness *h)
{
    for (stream_case which = 0; which < STREAM_CASES; which++)
        expect_case(h, stream_case_name(which), "reduce");
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    stream_job *job = state;
    const char *type = flag_text(given, "type");
    job->type = type && !strcmp(type, "f32") ? FERRY_F32 : FERRY_F64;
    if (type && strcmp(type, ferry_type_name(job->type)) != 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "--type is '%s', not f32 or f64", type);
    FERRY_TRY(flag_size(given, "size", 1, INT64_MAX, &job->size));
    for (int t = 0; t < h->target_count; t++)
        if (require_memory(&h->host, &h->targets[t], stream_memory_need(job->type, job->size)) !=
            FERRY_OK)
            return ferry_fail(FERRY_ERROR_MEMORY, "--size %" PRId64 " %s", job->size,
                              ferry_error());
    expect_cases(h);
    return FERRY_OK;
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    (void)files, (void)count;
    ((stream_job *)state)->type = FERRY_F64;
    expect_cases(h);
    return FERRY_OK;
}

/* Where these cases count towards the ceiling, no share is known until the last has run. */
static ferry_status run_cases(harness *h, target *on, stream_arrays *arrays, bool gives_ceiling)
{
    trial trials[STREAM_CASES];
    measurement results[STREAM_CASES];
    stream_case reported = 0;
    for (stream_case which = 0; which < STREAM_CASES; which++) {
        trials[which] = stream_trial(arrays, which);
        results[which] = measure_trial(h, on, &trials[which]);
        if (gives_ceiling)
            raise_ceiling(on, &trials[which], &results[which]);
        if (gives_ceiling && which + 1 < STREAM_CASES)
            continue;
        for (; reported <= which; reported++) {
            trials[reported].details = json_pack("{s:I, s:s}", "size", (json_int_t)arrays->n,
                                                 "type", ferry_type_name(arrays->type));
            FERRY_TRY(report_trial(h, on, &trials[reported], &results[reported]));
        }
    }
    return FERRY_OK;
}

static ferry_status run_on(const stream_job *job, harness *h, target *on)
{
    ferry_index n = job->size ? job->size : stream_full_length(h, on, job->type);
    bool gives_ceiling = on->memory.rates.best > 0 &&
                         (size_t)n * ferry_type_bytes(job->type) >= on->memory.footprint;

    short_text subject = format_text("stream on %s", on->device->name);
    show_progress("%s", subject.text);
    stream_arrays arrays;
    ferry_status made = stream_make_arrays(on->queue, job->type, n, &arrays);
    note_failure(h, subject.text, made);
    ferry_status written = made == FERRY_OK ? run_cases(h, on, &arrays, gives_ceiling) : FERRY_OK;
    stream_free_arrays(&arrays);
    return written;
}

static ferry_status rehearse(void *state, const harness *h, const target *on)
{
    const stream_job *job = state;
    return stream_rehearse(on->queue, job->type,
                           job->size ? job->size : stream_full_length(h, on, job->type));
}

static ferry_status run(void *state, harness *h)
{
    for (int t = 0; t < h->target_count; t++)
        FERRY_TRY(run_on(state, h, &h->targets[t]));
    return FERRY_OK;
}

static const flag flags[] = {
    {"size", 0, "N", "Numbers in each array (default: several times the last cache)"},
    {"type", 0, "TYPE", "f64 (the default) or f32"},
    {0},
};

const workload stream_workload = {
    .syntax =
        {
            .name = "stream",
            .summary = "Measure memory bandwidth with the STREAM kernels",
            .description =
                "The cases are copy, scale, add, triad, dot, sum (which only reads) and fill\n"
                "(which only writes). Each array that a case reads or writes counts once.\n",
            .examples = "  ferry stream\n"
                        "  ferry stream --device all --size 256M --type f32\n",
            .flags = flags,
        },
    .job_bytes = sizeof(stream_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .rehearse = rehearse,
    .run = run,
};
