#include "harness/ceilings/caches.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "kernels.h"

#include <inttypes.h>

enum {
    SMALLEST_FOOTPRINT = 4096,
    NEAR_FOOTPRINT = 256 << 10, /* up to which a step may take only nanoseconds */
    CPU_LINE = 8,
    GPU_LINE = 16,
    /* A run takes a millisecond or more, so that its launch does not count. */
    CPU_STEPS = 1 << 16,
    GPU_STEPS = 1 << 13,
    NEAR_FACTOR = 16,
    STEPS_ON_CHECK = 100
};

typedef struct {
    int64_t size; /* 0 for a sweep */
} latency_job;

typedef struct {
    ferry_queue *queue;
    chase_layout layout;
    int32_t steps;
    bool fits_cache;
    uint64_t *words, *place;
    int64_t steps_taken;
} chase;

static size_t power_below(size_t bytes)
{
    return (size_t)exp2(floor(log2((double)bytes)));
}

static ferry_index line_count(const chase *c)
{
    return (ferry_index)1 << c->layout.bits;
}

static chase plan_chase(const target *on, size_t bytes)
{
    bool is_gpu = on->device->device_class == FERRY_GPU;
    chase c = {.queue = on->queue,
               .layout.spacing = is_gpu ? GPU_LINE : CPU_LINE,
               .steps =
                   (is_gpu ? GPU_STEPS : CPU_STEPS) * (bytes <= NEAR_FOOTPRINT ? NEAR_FACTOR : 1),
               .fits_cache = bytes <= on->cache_bytes};
    c.layout.bits = (int32_t)log2((double)bytes / sizeof(uint64_t) / c.layout.spacing);
    /* An odd count, so that no number of runs short of the cycle's length ends where it began. */
    c.steps = (is_check_device(on->device) ? STEPS_ON_CHECK : c.steps) + 1;
    return c;
}

static ferry_status follow(chase *c, int32_t steps)
{
    c->steps_taken += steps;
    return chase_follow(c->queue, ferry_teams(1, 1), steps, c->words, c->place);
}

/* Each run goes on where the last ended, or a cache would hold the few lines that it visits. A
 * first lap brings in what a cache can hold. */
static ferry_status set_up(void *state)
{
    chase *c = state;
    FERRY_TRY(FERRY_NEW(c->queue, &c->words, line_count(c) * c->layout.spacing));
    FERRY_TRY(FERRY_NEW(c->queue, &c->place, 1));
    FERRY_TRY(ferry_fill(c->queue, c->place, 1, &(uint64_t){0}, sizeof(uint64_t)));
    FERRY_TRY(chase_link(c->queue, ferry_range(line_count(c)), c->layout, c->words));
    return follow(c, c->fits_cache ? (int32_t)line_count(c) : 0);
}

/* Where the chase ends depends on every step since the first, so nothing stale can pass. */
static ferry_status leave_as_it_is(void *state)
{
    (void)state;
    return FERRY_OK;
}

static ferry_status launch(void *state)
{
    chase *c = state;
    return follow(c, c->steps);
}

static ferry_status check(void *state)
{
    const chase *c = state;
    uint64_t got, line = 0;
    FERRY_TRY(ferry_copy(c->queue, &got, c->place, sizeof got));
    for (int64_t step = c->steps_taken % line_count(c); step > 0; step--)
        line = chase_next(c->layout, line);
    uint64_t expected = line * (uint64_t)c->layout.spacing;
    return got == expected
               ? FERRY_OK
               : WRONG_RESULT("the chase ends at word %" PRIu64 ", not %" PRIu64, got, expected);
}

/* One lane has only its own core's caches. */
static cache_hierarchy caches_of(const harness *h, const target *on)
{
    return list_caches(&h->host, on, 1);
}

/* Every survey has one footprint in each cache and one in memory. The usual one adds every other
 * power of two. */
static bool is_wanted(const harness *h, const target *on, size_t bytes)
{
    if (!is_survey(h) || h->survey.breadth == SURVEY_LONG || bytes == largest_footprint(h, on))
        return true;
    if (h->survey.breadth == SURVEY_USUAL && ilogb((double)bytes) % 2 == 0)
        return true;
    cache_hierarchy caches = caches_of(h, on);
    for (int k = 0; k < caches.count; k++)
        if (bytes == power_below(caches.caches[k].probe_bytes))
            return true;
    return false;
}

static void note_latency(const harness *h, target *on, size_t bytes, reading seconds)
{
    cache_hierarchy own = caches_of(h, on);
    for (int k = 0; k < own.count; k++)
        for (memory_level *level = on->levels.caches; level < on->levels.caches + on->levels.count;
             level++)
            if (level->name == own.caches[k].name &&
                bytes == power_below(own.caches[k].probe_bytes))
                level->latency_seconds = seconds;
    if (bytes == largest_footprint(h, on))
        on->latency_seconds = seconds;
}

static ferry_status run_case(harness *h, target *on, size_t bytes)
{
    chase c = plan_chase(on, bytes);
    cache_hierarchy caches = caches_of(h, on);
    const char *level = level_holding(&caches, bytes);
    short_text name = format_text("load-%s", format_exact_bytes(bytes).text);
    trial what = {.workload = "latency",
                  .name = name.text,
                  .variant = {"chase"},
                  .note = format_text("%s in %s", format_bytes((double)bytes).text, level),
                  .bytes = sizeof *c.words,
                  .repeats = c.steps,
                  .is_summarised = true,
                  .details =
                      json_pack("{s:I, s:s}", "footprint_bytes", (json_int_t)bytes, "level", level),
                  .steps = {set_up, leave_as_it_is, NULL, launch, check},
                  .state = &c};
    measurement result = measure_trial(h, on, &what);
    ferry_free(c.queue, c.words);
    ferry_free(c.queue, c.place);
    if (h->wants_ceilings)
        note_latency(h, on, bytes,
                     (reading){result.verified ? result.median : 0, is_noisy(&result)});
    return report_trial(h, on, &what, &result);
}

static size_t first_footprint(const latency_job *job)
{
    return job->size ? power_below((size_t)job->size) : SMALLEST_FOOTPRINT;
}

static size_t last_footprint(const latency_job *job, const harness *h, const target *on)
{
    return job->size ? first_footprint(job) : largest_footprint(h, on);
}

static ferry_status prepare_survey(void *job, harness *h, const char *const *files, int count)
{
    (void)files, (void)count;
    for (size_t bytes = first_footprint(job);
         h->target_count && bytes <= last_footprint(job, h, h->targets); bytes *= 2)
        if (is_wanted(h, h->targets, bytes))
            expect_case(h, "load-1024MiB", "chase");
    return FERRY_OK;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    latency_job *job = state;
    FERRY_TRY(flag_size(given, "size", SMALLEST_FOOTPRINT, INT64_MAX, &job->size));
    double bytes = (double)first_footprint(job);
    for (const target *on = h->targets; on < h->targets + h->target_count; on++)
        if (require_memory(&h->host, on, (memory_need){bytes, bytes, 0}) != FERRY_OK)
            return ferry_fail(FERRY_ERROR_MEMORY, "--size %" PRId64 " %s", job->size,
                              ferry_error());
    return prepare_survey(job, h, NULL, 0);
}

static ferry_status rehearse(void *job, const harness *h, const target *on)
{
    chase c = plan_chase(on, last_footprint(job, h, on));
    FERRY_TRY(chase_link(c.queue, ferry_range(line_count(&c)), c.layout, NULL));
    return launch(&c);
}

static ferry_status run(void *job, harness *h)
{
    for (target *on = h->targets; on < h->targets + h->target_count; on++)
        for (size_t bytes = first_footprint(job); bytes <= last_footprint(job, h, on); bytes *= 2)
            if (is_wanted(h, on, bytes))
                FERRY_TRY(run_case(h, on, bytes));
    return FERRY_OK;
}

static const flag flags[] = {
    {"size", 0, "BYTES", "Only this footprint, rounded down to a power of two"},
    {0},
};

const workload latency_workload = {
    .syntax =
        {
            .name = "latency",
            .summary = "Measure the time of one load against footprint",
            .description =
                "One lane follows a chain through the cache lines of an array, in a random order.\n"
                "The array doubles from 4 KiB to several times the last cache.\n",
            .examples = "  ferry latency --device all\n"
                        "  ferry latency --size 4G\n",
            .flags = flags,
        },
    .gives_ceilings = true,
    .job_bytes = sizeof(latency_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .rehearse = rehearse,
    .run = run,
};
