#include "execute.h"
#include "suite.h"
#include "workload.h"

#include <math.h>
#include <string.h>

typedef struct {
    spatter_list list;
    spatter_variant variant;
    bool scales_counts, built_in;
} spatter_job;

/* In a survey, this many configs may each move and span the bytes below, in units of an array
 * beyond the caches. More configs share the same total. */
enum { FULL_SIZED_CONFIGS = 6, MOVED_ARRAYS = 2, SPANNED_ARRAYS = 2 };

/* Checks run on one thread, so the survey's time would otherwise grow with the caches. */
static const double largest_survey_array = 512.0 * (1 << 20);

static bool fits_survey(const spatter_job *job, const harness *h, const target *on,
                        const spatter_config *config)
{
    if (spatter_check_sizes(config) != FERRY_OK)
        return false;
    spatter_plan plan = spatter_make_plan(config, on->device, job->variant);
    return fits_easily(&h->host, on, spatter_memory_need(&plan));
}

static int64_t survey_count(const spatter_job *job, const harness *h, const target *on,
                            spatter_config config)
{
    double elements = fmin((double)on->beyond_cache_bytes, largest_survey_array) / sizeof(double) *
                      fmin(1, (double)FULL_SIZED_CONFIGS / job->list.count);
    double most = MOVED_ARRAYS * elements / (double)config.pattern.length;
    if (config.delta)
        most = fmin(most, SPANNED_ARRAYS * elements / (double)config.delta);
    if ((double)config.count > most)
        config.count = (int64_t)fmax(1, most);
    while (config.count > 1 && !fits_survey(job, h, on, &config))
        config.count /= 2;
    return config.count;
}

/* The copy shares the original's pattern and names. */
static spatter_config sized_for(const spatter_job *job, const harness *h, const target *on,
                                spatter_config config)
{
    if (job->scales_counts) {
        config.count = survey_count(job, h, on, config);
        config.runs = 0;
    }
    return config;
}

static ferry_status check_fit(const spatter_job *job, const harness *h, const target *on,
                              const spatter_config *original)
{
    spatter_config config = sized_for(job, h, on, *original);
    FERRY_TRY(spatter_check_sizes(&config));
    spatter_plan plan = spatter_make_plan(&config, on->device, job->variant);
    if (require_memory(&h->host, on, spatter_memory_need(&plan)) == FERRY_OK)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_MEMORY, "with its \"pattern\", \"delta\" and \"count\" it %s",
                      ferry_error());
}

static ferry_status admit_configs(const spatter_job *job, harness *h)
{
    for (int k = 0; k < job->list.count; k++) {
        const spatter_config *config = &job->list.configs[k];
        for (int t = 0; t < h->target_count; t++) {
            ferry_status status = check_fit(job, h, &h->targets[t], config);
            if (status != FERRY_OK)
                return ferry_fail(status, "%s: %s", config->origin, ferry_error());
        }
        expect_case(h, config->name, spatter_variant_name(SPATTER_BLOCKS));
    }
    return FERRY_OK;
}

static ferry_status read_variant(const char *name, spatter_variant *variant)
{
    for (*variant = 0; *variant < SPATTER_VARIANTS; ++*variant)
        if (!name || !strcmp(name, spatter_variant_name(*variant)))
            return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--variant '%s' is not auto, blocks or lanes", name);
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    spatter_job *job = state;
    int64_t count = 0;
    FERRY_TRY(flag_integer(given, "count", 1, INT64_MAX, &count));
    FERRY_TRY(read_variant(flag_text(given, "variant"), &job->variant));
    const char *path = flag_text(given, "file");
    if (!path)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "spatter needs a suite: -f SUITE.json");
    FERRY_TRY(spatter_read_suite(path, false, &h->host.memory_bytes, &job->list));
    if (!job->list.count)
        print_warning("%s holds no configs", path);
    for (int k = 0; k < job->list.count && count; k++)
        job->list.configs[k].count = count;
    return admit_configs(job, h);
}

static ferry_status prepare_survey(void *state, harness *h, const char *const *files, int count)
{
    spatter_job *job = state;
    job->scales_counts = true;
    job->built_in = count == 0;
    if (job->built_in)
        FERRY_TRY(spatter_add_built_in_suite(&h->host.memory_bytes, &job->list));
    for (int k = 0; k < count; k++)
        FERRY_TRY(spatter_read_suite(files[k], true, &h->host.memory_bytes, &job->list));
    return admit_configs(job, h);
}

static bool takes_file(const char *path)
{
    return has_ending(path, ".json");
}

static ferry_status run(void *state, harness *h)
{
    const spatter_job *job = state;
    for (int k = 0; k < job->list.count; k++) {
        const spatter_config *original = &job->list.configs[k];
        for (int t = 0; t < h->target_count; t++) {
            const target *on = &h->targets[t];
            spatter_config config = sized_for(job, h, on, *original);
            spatter_plan plan = spatter_make_plan(&config, on->device, job->variant);
            bool scaled = !job->built_in && config.count != original->count;
            FERRY_TRY(spatter_execute(h, on, &plan, scaled ? original->count : 0));
        }
    }
    return FERRY_OK;
}

static void release(void *state)
{
    spatter_free_list(&((spatter_job *)state)->list);
}

static const flag flags[] = {
    {"file", 'f', "SUITE", "A JSON array of configs"},
    {"count", 'l', "N", "Iterations of every config, in place of the suite's"},
    {"variant", 0, "NAME", "blocks (suits CPUs), lanes (suits GPUs) or auto"},
    {0},
};

const workload spatter_workload = {
    .syntax =
        {
            .name = "spatter",
            .summary = "Time the gathers and scatters of a Spatter suite",
            .description =
                "A config has a pattern, and may have a name, kernel (gather or scatter), delta,\n"
                "count, wrap, nruns, pattern-size, boundary and local-work-size:\n\n"
                "  [{\"kernel\": \"gather\", \"pattern\": \"UNIFORM:8:1:NR\", \"count\": "
                "16777216},\n"
                "   {\"kernel\": \"scatter\", \"pattern\": [0, 24, 48], \"delta\": 1}]\n",
            .examples = "  ferry spatter -f amg.json\n"
                        "  ferry spatter -f cpu-ustride.json -b openmp -r 5 -l 1000000\n",
            .flags = flags,
        },
    .job_bytes = sizeof(spatter_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .takes_file = takes_file,
    .run = run,
    .release = release,
};
