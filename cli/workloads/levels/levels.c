#include "caches.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "sweep.h"

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* The power of two nearest to the size beyond the caches, as far as memory allows. */
static size_t largest_footprint(const harness *h, const target *on)
{
    double bytes = exp2(round(log2((double)on->beyond_cache_bytes)));
    while (bytes > MIB && !fits_easily(&h->host, on, (memory_need){bytes, bytes, 0}))
        bytes /= 2;
    return (size_t)bytes;
}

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

static short_text case_name(sweep_case which)
{
    return format_text("%s-%s", which.writes ? "write" : "read",
                       format_exact_bytes(which.bytes).text);
}

static ferry_status prepare_survey(void *job, harness *h, const char *const *files, int count)
{
    (void)job, (void)files, (void)count;
    for (target *on = h->targets; on < h->targets + h->target_count; on++)
        on->levels = list_caches(&h->host, on, on->units);
    /* The devices' sweeps are of much the same length. */
    for (size_t bytes = 0; h->target_count && (bytes = footprint_after(h, h->targets, bytes));)
        for (int writes = 0; writes < 2; writes++)
            expect_case(h, "write-1536KiB", "sweep");
    return FERRY_OK;
}

static ferry_status run_case(harness *h, target *on, sweep_case which)
{
    size_t footprint = swept_footprint(on, which);
    memory_level *cache = cache_holding(&on->levels, footprint);
    const char *level = cache ? cache->name : "memory";
    short_text name = case_name(which), size = format_bytes((double)footprint);
    trial what = {.workload = "levels",
                  .name = name.text,
                  .variant = {"sweep"},
                  .note = format_text("%s in %s", size.text, level),
                  .is_summarised = true};
    measurement result = measure_sweep(h, on, which, &what);
    if (cache && which.bytes == cache->probe_bytes && h->wants_ceilings) {
        cache->attempted = true;
        *(which.writes ? &cache->write : &cache->read) = bandwidth_reading(&what, &result);
    }
    what.details = json_pack("{s:I, s:s, s:s}", "footprint_bytes", (json_int_t)footprint, "access",
                             which.writes ? "write" : "read", "level", level);
    return report_trial(h, on, &what, &result);
}

static ferry_status rehearse(void *job, const harness *h, const target *on)
{
    (void)job;
    for (int writes = 0; writes < 2; writes++)
        for (size_t bytes = 0; (bytes = footprint_after(h, on, bytes));)
            FERRY_TRY(rehearse_sweep(on, (sweep_case){bytes, on->levels.threads, writes}));
    return FERRY_OK;
}

static ferry_status run(void *job, harness *h)
{
    (void)job;
    for (target *on = h->targets; on < h->targets + h->target_count; on++)
        for (int writes = 0; writes < 2; writes++)
            for (size_t bytes = 0; (bytes = footprint_after(h, on, bytes));)
                FERRY_TRY(run_case(h, on, (sweep_case){bytes, on->levels.threads, writes}));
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
