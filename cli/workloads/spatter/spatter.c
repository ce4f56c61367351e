#include "check.h"
#include "details.h"
#include "execute.h"
#include "flags.h"
#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "legacy.h"
#include "sizing.h"
#include "suite.h"
#include "validate.h"

#include <stdlib.h>
#include <time.h>

typedef enum { AS_WRITTEN, BEYOND_CACHES, SURVEY_OF_FILES, SURVEY_BUILT_IN } counting;

typedef struct {
    spatter_list list;
    spatter_mode mode;
    spatter_output output;
    counting counts;
    bool prints_like_spatter;
    spatter_plan *plans; /* each target's, one after another */
} spatter_job;

static spatter_plan *plans_of(const spatter_job *job, int t)
{
    return job->plans + (size_t)t * (size_t)job->list.count;
}

static spatter_config sized_for(const spatter_job *job, const harness *h, const target *on,
                                spatter_config config)
{
    if (job->counts == BEYOND_CACHES)
        config.count = spatter_count_beyond_caches(&h->host, on, job->mode, config);
    if (job->counts == SURVEY_BUILT_IN)
        config.count = spatter_built_in_count(h, on, job->mode, config);
    if (job->counts == SURVEY_OF_FILES)
        config.count = spatter_scaled_count(h, on, job->mode, config, job->list.count);
    if (job->counts >= SURVEY_OF_FILES)
        config.runs = 0;
    return config;
}

static ferry_status plan_all(spatter_job *job, harness *h)
{
    const spatter_config *configs = job->list.configs;
    job->plans = calloc((size_t)h->target_count * (size_t)job->list.count + 1, sizeof *job->plans);
    if (!job->plans)
        return out_of_host_memory();
    for (int t = 0; t < h->target_count; t++) {
        const target *on = &h->targets[t];
        unsigned warned = 0;
        for (int k = 0; k < job->list.count; k++) {
            spatter_config config = sized_for(job, h, on, configs[k]);
            FERRY_TRY(spatter_make_valid_plan(&h->host, on, job->mode, &config, &warned,
                                              plans_of(job, t) + k));
        }
    }
    for (int k = 0; k < job->list.count; k++)
        expect_case(h, configs[k].name ? configs[k].name : configs[k].label,
                    spatter_variant_name(SPATTER_IN_STREAMS));
    return FERRY_OK;
}

static ferry_status read_configs(spatter_job *job, const arguments *given, size_t *memory_left)
{
    spatter_settings from = {.given = given,
                             .clock_seed = (int64_t)lowest_of_ranks((double)time(NULL))};
    FERRY_TRY(spatter_check_flags(&from));
    const char *path = flag_text(given, "file"), *built_in = flag_text(given, "suite");
    const char *legacy_path = spatter_file_in_pattern(flag_text(given, "pattern"));
    if (!!path + !!legacy_path + !!built_in > 1)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "give only one of -f, -pFILE= and --suite");
    if (path || legacy_path)
        return spatter_add_suite_file(path ? path : legacy_path, &from, memory_left, &job->list);
    if (built_in) {
        job->counts = flag_text(given, "count") ? AS_WRITTEN : BEYOND_CACHES;
        return spatter_add_built_in_suite(built_in, SURVEY_USUAL, &from, memory_left, &job->list);
    }
    if (!flag_text(given, "pattern") && !flag_text(given, "kernel"))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "give a --pattern (-pUNIFORM:8:1), a suite (-f SUITE.json) or --suite "
                          "stream; see 'ferry spatter --help'");
    return spatter_add_flag_config(&from, memory_left, &job->list);
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    spatter_job *job = state;
    job->prints_like_spatter = !h->prints_json && !is_tuning(h);
    if (job->prints_like_spatter)
        h->wants_ceilings = false;
    FERRY_TRY(spatter_read_mode(given, &job->mode));
    FERRY_TRY(spatter_read_output(given, &job->output));
    FERRY_TRY(read_configs(job, given, &h->host.memory_bytes));
    return plan_all(job, h);
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    spatter_job *job = state;
    spatter_settings no_flags = {0};
    size_t *memory_left = &h->host.memory_bytes;
    job->counts = count ? SURVEY_OF_FILES : SURVEY_BUILT_IN;
    if (!count)
        FERRY_TRY(spatter_add_built_in_suite("survey", h->survey.breadth, &no_flags, memory_left,
                                             &job->list));
    for (int k = 0; k < count; k++)
        FERRY_TRY(spatter_add_suite_file(files[k], &no_flags, memory_left, &job->list));
    return plan_all(job, h);
}

static bool takes_file(const char *path)
{
    for (const char *const *ending = spatter_file_endings; *ending; ending++) {
        short_text both = format_text(".json%s", *ending);
        if (has_ending(path, both.text))
            return true;
    }
    return has_ending(path, ".json");
}

static measurement measure_plan(harness *h, const target *on, const spatter_plan *plan, trial *what)
{
    spatter_buffers buffers = {.plan = plan, .queue = on->queue};
    *what = spatter_trial(&buffers);
    measurement result = measure_trial(h, on, what);
    spatter_free_buffers(&buffers);
    what->state = NULL;
    return result;
}

/* Standard output has Spatter's banner for the scripts that read it, but not Spatter's speeds. */
static void say_who_measures(const spatter_plan *plans, int count, const ferry_device *device)
{
    short_text variants = {""};
    for (spatter_variant variant = 0; variant < SPATTER_VARIANTS; variant++) {
        int k = 0;
        while (k < count && plans[k].variant != variant)
            k++;
        if (k < count)
            variants = format_text("%s%s%s", variants.text, *variants.text ? " and " : "",
                                   spatter_variant_name(variant));
    }
    print_notice(
        "these are the figures of Ferry %s, variant %s on %s, and not of Spatter's kernels",
        version_text(), variants.text, device->name);
}

static ferry_status print_spatter_table(const spatter_job *job, harness *h, int t)
{
    target *on = &h->targets[t];
    const spatter_plan *plans = plans_of(job, t);
    double *bandwidths = calloc((size_t)job->list.count + 1, sizeof *bandwidths);
    if (!bandwidths)
        return out_of_host_memory();
    int verified = 0;
    say_who_measures(plans, job->list.count, on->device);
    ferry_status status = spatter_print_start(&job->output, on->device, plans, job->list.count);
    for (int k = 0; k < job->list.count && status == FERRY_OK; k++) {
        trial what;
        measurement result = measure_plan(h, on, &plans[k], &what);
        if (h->results)
            status = spatter_describe(h, on, &plans[k], 0, &result, &what);
        if (status == FERRY_OK)
            status = record_trial(h, on, &what, &result);
        if (status == FERRY_OK)
            status = spatter_print_row(&job->output, k, spatter_bytes_moved(&plans[k].config),
                                       &result, &bandwidths[verified]);
        verified += result.verified;
    }
    if (status == FERRY_OK && job->output.statistics && verified)
        status = spatter_print_statistics(bandwidths, verified);
    free(bandwidths);
    return status;
}

static ferry_status report_config(const spatter_job *job, harness *h, int t, int k)
{
    target *on = &h->targets[t];
    const spatter_plan *plan = plans_of(job, t) + k;
    int64_t written = job->list.configs[k].count;
    bool scaled = job->counts == SURVEY_OF_FILES && plan->config.count != written;
    trial what;
    measurement result = measure_plan(h, on, plan, &what);
    FERRY_TRY(spatter_describe(h, on, plan, scaled ? written : 0, &result, &what));
    return report_trial(h, on, &what, &result);
}

static ferry_status rehearse(void *state, const harness *h, const target *on)
{
    const spatter_job *job = state;
    int t = 0;
    while (h->targets[t].device != on->device)
        t++;
    for (int k = 0; k < job->list.count; k++) {
        const spatter_buffers none = {.plan = plans_of(job, t) + k, .queue = on->queue};
        FERRY_TRY(spatter_poison(&none));
        FERRY_TRY(spatter_launch(&none));
        FERRY_TRY(spatter_rehearse_check(&none));
    }
    return FERRY_OK;
}

static ferry_status run(void *state, harness *h)
{
    const spatter_job *job = state;
    if (job->prints_like_spatter) {
        for (int t = 0; t < h->target_count; t++)
            FERRY_TRY(print_spatter_table(job, h, t));
        return FERRY_OK;
    }
    for (int k = 0; k < job->list.count; k++)
        for (int t = 0; t < h->target_count; t++)
            FERRY_TRY(report_config(job, h, t, k));
    return FERRY_OK;
}

static void release(void *state)
{
    spatter_job *job = state;
    spatter_free_list(&job->list);
    free(job->plans);
}

const workload spatter_workload = {
    .syntax =
        {
            .name = "spatter",
            .summary = "Time and verify gathers and scatters, as Spatter 2.1 does",
            .description =
                "Flags give one config, or override each config of a suite. A PATTERN is a list\n"
                "such as 0,4,9, or one of:\n\n"
                "  UNIFORM:length:stride[:delta|:NR]\n"
                "  MS1:length:positions:gaps\n"
                "  LAPLACIAN:dimensions:radius:side\n",
            .examples = "  ferry spatter -pUNIFORM:8:1 -l16777216\n"
                        "  ferry spatter -f amg.json -b openmp --json\n"
                        "  ferry spatter --suite ustride --load-only --statistics\n",
            .flags = spatter_flags,
            .preferred_flags = SPATTER_ORIGINAL_FLAGS,
        },
    .job_bytes = sizeof(spatter_job),
    .screen = spatter_check_legacy_flags,
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .takes_file = takes_file,
    .rehearse = rehearse,
    .run = run,
    .release = release,
};
