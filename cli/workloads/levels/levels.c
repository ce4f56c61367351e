#include "harness/ceilings/caches.h"
#include "harness/ceilings/ceilings.h"
#include "harness/ceilings/sweep.h"
#include "harness/reporting.h"
#include "harness/workload.h"

enum { KIB = 1 << 10 };

/* Every sweep has each cache's probe and the largest footprint. The usual one adds the powers of
 * two, and the long one the sizes halfway between them. Returns 0 after the last. */
static size_t footprint_after(const harness *h, const target *on, size_t previous)
{
    survey_breadth breadth = is_survey(h) ? h->survey.breadth : SURVEY_USUAL;
    size_t next = largest_footprint(h, on);
    if (previous >= next)
        return 0;
    for (int k = 0; k < on->levels.count; k++) {
        size_t probe = on->levels.caches[k].probe_bytes;
        if (probe > previous && probe < next)
            next = probe;
    }
    size_t least = smallest_sweep(on, on->levels.threads);
    for (size_t power = KIB; power < next && breadth != SURVEY_BRIEF; power *= 2) {
        size_t step = power > previous || breadth != SURVEY_LONG ? power : power / 2 * 3;
        if (step > previous && step >= least && step < next)
            return step;
    }
    return next;
}

static ferry_status prepare_survey(void *job, harness *h, const char *const *files, int count)
{
    (void)job, (void)files, (void)count;
    /* The devices' sweeps are of much the same length. */
    for (size_t bytes = 0; h->target_count && (bytes = footprint_after(h, h->targets, bytes));)
        for (int writes = 0; writes < 2; writes++)
            expect_case(h, "write-1536KiB", "sweep");
    return FERRY_OK;
}

static ferry_status run_case(harness *h, target *on, size_t bytes, sweep_way way)
{
    swept_array array = plan_sweep(on, bytes, on->units, EVEN_SLICES);
    size_t footprint = swept_footprint(&array);
    const char *level = level_holding(&on->levels, footprint);
    const char *access = way == SWEEP_WRITE ? "write" : "read";
    short_text name = format_text("%s-%s", access, format_exact_bytes(bytes).text);
    trial what = {.workload = "levels",
                  .name = name.text,
                  .variant = {"sweep"},
                  .note = format_text("%s in %s", format_bytes((double)footprint).text, level),
                  .is_summarised = true};
    measurement result = measure_sweep(h, on, &array, way, &what);
    free_sweep(&array);
    /* A cache's figure is never below that of its own row. */
    for (memory_level *cache = on->levels.caches; cache < on->levels.caches + on->levels.count;
         cache++)
        if (bytes == cache->probe_bytes && h->wants_ceilings)
            *(way == SWEEP_WRITE ? &cache->rates.write : &cache->rates.read) =
                bandwidth_of(&what, &result);
    what.details = json_pack("{s:I, s:s, s:s}", "footprint_bytes", (json_int_t)footprint, "access",
                             access, "level", level);
    return report_trial(h, on, &what, &result);
}

static ferry_status rehearse(void *job, const harness *h, const target *on)
{
    (void)job;
    for (size_t bytes = 0; (bytes = footprint_after(h, on, bytes));) {
        swept_array none = plan_sweep(on, bytes, on->units, EVEN_SLICES);
        FERRY_TRY(rehearse_sweep(&none));
    }
    return FERRY_OK;
}

static ferry_status run_on(harness *h, target *on)
{
    for (int writes = 0; writes < 2; writes++)
        for (size_t bytes = 0; (bytes = footprint_after(h, on, bytes));)
            FERRY_TRY(run_case(h, on, bytes, writes ? SWEEP_WRITE : SWEEP_READ));
    for (memory_level *cache = on->levels.caches;
         cache < on->levels.caches + on->levels.count && h->wants_ceilings; cache++)
        raise_bandwidths(&cache->rates, ceiling_at(h, on, cache->probe_bytes, on->units));
    return FERRY_OK;
}

static ferry_status run(void *job, harness *h)
{
    (void)job;
    for (int t = 0; t < h->target_count; t++)
        FERRY_TRY(run_on(h, &h->targets[t]));
    return FERRY_OK;
}

const workload levels_workload = {
    .syntax =
        {
            .name = "levels",
            .summary = "Measure bandwidth against footprint, through each cache",
            .description =
                "An array is read, or written, many times in one launch. Its size doubles from a\n"
                "few KiB for each unit of the device to several times the last cache.\n",
            .examples = "  ferry levels --device all\n",
        },
    .gives_ceilings = true,
    .job_bytes = 1,
    .prepare_survey = prepare_survey,
    .rehearse = rehearse,
    .run = run,
};
