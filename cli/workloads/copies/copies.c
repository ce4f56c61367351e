#include "harness/ranks/ranks.h"
#include "harness/reporting.h"
#include "harness/workload.h"
#include "transfer.h"

#include <inttypes.h>
#include <string.h>

/* Each takes long enough that the call costs little beside it. The processor reads pageable memory
 * for the driver, so a size near its last cache would be fast in one process and slow in the next.
 */
enum { PINNED_BYTES = 64 << 20, PAGEABLE_BYTES = 8 << 20 };

enum { SMALLEST_COPY = 4 << 10, LARGEST_COPY = 256 << 20, USUAL_STEP = 16, LONG_STEP = 4 };

static const struct {
    const char *name;
    bool is_pinned, is_to_device;
} cases[COPY_KINDS] = {
    [COPY_TO_DEVICE] = {"to-device", false, true},
    [COPY_FROM_DEVICE] = {"from-device", false, false},
    [COPY_PINNED_TO_DEVICE] = {"pinned-to-device", true, true},
    [COPY_PINNED_FROM_DEVICE] = {"pinned-from-device", true, false},
    [COPY_BOTH_WAYS] = {"both-ways", true, true},
};

typedef struct {
    int64_t size; /* 0 for the usual ones, and a sweep */
} copies_job;

static memory_need need_of(double bytes)
{
    return (memory_need){2 * bytes, bytes, 3 * bytes};
}

static size_t bytes_that_fit(const harness *h, const target *on, size_t wanted)
{
    double bytes = fmin((double)wanted, (double)on->beyond_cache_bytes);
    while (bytes > 1024 && !fits_easily(&h->host, on, need_of(bytes)))
        bytes /= 2;
    return (size_t)bytes;
}

/* NULL if the device has this kind of copy. */
static const char *reason_absent(const ferry_device *device, copy_kind kind)
{
    if (device->uses_host_memory)
        return "it uses the host's memory";
    return cases[kind].is_pinned && !device->has_pinned_memory ? "it has no pinned memory" : NULL;
}

static trial trial_of(const char *name, transfer *t)
{
    int64_t bytes = t->count * (int64_t)sizeof(uint64_t);
    return (trial){.workload = "copies",
                   .name = name,
                   .variant = {"copy"},
                   .note = format_text("%s%s", format_bytes((double)bytes).text,
                                       t->leg_count > 1 ? " each way" : ""),
                   .bytes = t->leg_count * bytes,
                   .is_summarised = true,
                   .steps = transfer_steps,
                   .state = t};
}

/* A card whose copies outrun its PCIe link has another, such as NVLink. */
static void hold_against_link(const target *on, const trial *what, int legs, measurement *result)
{
    double link = on->card ? legs * link_bandwidth(on->card->best_link) : 0;
    if (!has_other_ranks() && bandwidth_of(what, result) < link)
        result->limits = (case_limits){"link", (double)what->bytes, .ceiling = link};
}

/* A case of the sweep has its size in its name, and is none of the device's ceilings. */
static ferry_status run_case(harness *h, target *on, copy_kind kind, size_t bytes, bool is_of_sweep)
{
    ferry_space host = cases[kind].is_pinned ? FERRY_PINNED_MEMORY : FERRY_HOST_MEMORY;
    transfer t = kind == COPY_BOTH_WAYS
                     ? plan_both_ways(on->queue, host, bytes)
                     : plan_transfer(on->queue, host, cases[kind].is_to_device, bytes);
    short_text sized = format_text("%s-%s", cases[kind].name, format_exact_bytes(bytes).text);
    trial what = trial_of(is_of_sweep ? sized.text : cases[kind].name, &t);
    const char *reason = reason_absent(on->device, kind);
    if (reason && is_survey(h))
        return FERRY_OK;
    if (reason) {
        print_warning("copies %s on %s: skipped: %s", what.name, on->device->name, reason);
        return record_skipped(h, on, &what, reason);
    }
    measurement result = measure_trial(h, on, &what);
    free_transfer(&t);
    if (h->wants_ceilings) {
        hold_against_link(on, &what, t.leg_count, &result);
        if (!is_of_sweep)
            on->copies[kind] = bandwidth_reading(&what, &result);
    }
    if (is_of_sweep)
        what.details = json_pack("{s:s, s:I}", "direction", cases[kind].name, "footprint_bytes",
                                 (json_int_t)bytes);
    return report_trial(h, on, &what, &result);
}

static size_t usual_bytes(const copies_job *job, const harness *h, const target *on, bool is_pinned)
{
    return job->size ? (size_t)job->size
                     : bytes_that_fit(h, on, is_pinned ? PINNED_BYTES : PAGEABLE_BYTES);
}

/* 0 if there is no sweep. */
static size_t step_of_sweep(const copies_job *job, const harness *h)
{
    if (job->size || (is_survey(h) && h->survey.breadth == SURVEY_BRIEF))
        return 0;
    return is_survey(h) && h->survey.breadth == SURVEY_USUAL ? USUAL_STEP : LONG_STEP;
}

/* With the faster kind of the host's memory. */
static ferry_status run_sweep(const copies_job *job, harness *h, target *on)
{
    size_t step = step_of_sweep(job, h);
    if (!step || on->device->uses_host_memory)
        return FERRY_OK;
    size_t largest = bytes_that_fit(h, on, LARGEST_COPY);
    copy_kind first = on->device->has_pinned_memory ? COPY_PINNED_TO_DEVICE : COPY_TO_DEVICE;
    for (copy_kind kind = first; kind <= first + 1; kind++)
        for (size_t bytes = SMALLEST_COPY; bytes <= largest; bytes *= step)
            FERRY_TRY(run_case(h, on, kind, bytes, true));
    return FERRY_OK;
}

/* A survey pairs only the cards of one backend, since two backends may have the same card. */
static bool are_paired(const harness *h, const ferry_device *from, const ferry_device *to)
{
    return from != to && !from->uses_host_memory && !to->uses_host_memory &&
           (!is_survey(h) || (!strcmp(from->backend, to->backend) &&
                              from->device_class == FERRY_GPU && to->device_class == FERRY_GPU));
}

static ferry_status run_between(const copies_job *job, harness *h, const target *from,
                                const target *to)
{
    size_t here = usual_bytes(job, h, from, true), there = usual_bytes(job, h, to, true);
    transfer t = plan_between(from->queue, to->queue, here < there ? here : there);
    short_text name = format_text("to-%s", to->device->name);
    trial what = trial_of(name.text, &t);
    what.is_summarised = false;
    measurement result = measure_trial(h, from, &what);
    free_transfer(&t);
    return report_trial(h, from, &what, &result);
}

static ferry_status prepare_survey(void *job, harness *h, const char *const *files, int count)
{
    (void)files, (void)count;
    for (copy_kind kind = 0; kind < COPY_KINDS; kind++)
        expect_case(h, cases[kind].name, "copy");
    size_t step = step_of_sweep(job, h);
    for (size_t bytes = SMALLEST_COPY; step && bytes <= LARGEST_COPY; bytes *= step)
        expect_case(h, is_survey(h) ? "" : "pinned-from-device-256MiB", "copy");
    return FERRY_OK;
}

static ferry_status prepare(void *state, harness *h, const arguments *given)
{
    copies_job *job = state;
    FERRY_TRY(flag_size(given, "size", sizeof(uint64_t), INT64_MAX, &job->size));
    for (const target *on = h->targets; on < h->targets + h->target_count; on++)
        if (require_memory(&h->host, on, need_of((double)job->size)) != FERRY_OK)
            return ferry_fail(FERRY_ERROR_MEMORY, "--size %" PRId64 " %s", job->size,
                              ferry_error());
    return prepare_survey(job, h, NULL, 0);
}

static ferry_status run(void *job, harness *h)
{
    target *end = h->targets + h->target_count;
    for (target *on = h->targets; on < end; on++) {
        for (copy_kind kind = 0; kind < COPY_KINDS; kind++)
            FERRY_TRY(run_case(h, on, kind, usual_bytes(job, h, on, cases[kind].is_pinned), false));
        FERRY_TRY(run_sweep(job, h, on));
        for (const target *other = h->targets; other < end; other++)
            if (are_paired(h, on->device, other->device))
                FERRY_TRY(run_between(job, h, on, other));
    }
    return FERRY_OK;
}

static const flag flags[] = {
    {"size", 0, "BYTES", "Copy this much in every case, and leave out the sweep of sizes"},
    {0},
};

const workload copies_workload = {
    .syntax =
        {
            .name = "copies",
            .summary = "Measure copies between the host and a device, and between devices",
            .description =
                "8 MiB of pageable memory and 64 MiB of pinned memory go each way, and then both\n"
                "ways at once. A sweep goes from 4 KiB to 256 MiB. With several devices, each\n"
                "copies to each. A device that uses the host's memory is skipped.\n",
            .examples = "  ferry copies --device cuda\n"
                        "  ferry copies --device cuda,cuda:1 --size 1G\n",
            .flags = flags,
        },
    .gives_ceilings = true,
    .job_bytes = sizeof(copies_job),
    .prepare = prepare,
    .prepare_survey = prepare_survey,
    .run = run,
};
