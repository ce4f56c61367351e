#include "harness/reporting.h"
#include "harness/workload.h"
#include "workloads/random.h"

#include <inttypes.h>
#include <string.h>

/* Each takes long enough that the call costs little beside it. The processor reads pageable memory
 * for the driver, so a size near its last cache would be fast in one process and slow in the next.
 */
enum { PINNED_BYTES = 64 << 20, PAGEABLE_BYTES = 8 << 20, SEED = 4 };

static const struct {
    const char *name;
    bool is_pinned, is_to_device;
} cases[COPY_KINDS] = {
    [COPY_TO_DEVICE] = {"to-device", false, true},
    [COPY_FROM_DEVICE] = {"from-device", false, false},
    [COPY_PINNED_TO_DEVICE] = {"pinned-to-device", true, true},
    [COPY_PINNED_FROM_DEVICE] = {"pinned-from-device", true, false},
};

typedef struct {
    ferry_queue *queue;
    copy_kind kind;
    ferry_index count;
    uint64_t *on_host, *on_device;
} copy_run;

static size_t bytes_of(const copy_run *r)
{
    return (size_t)r->count * sizeof(uint64_t);
}

static ferry_status set_up(void *state)
{
    copy_run *r = state;
    ferry_space space = cases[r->kind].is_pinned ? FERRY_PINNED_MEMORY : FERRY_HOST_MEMORY;
    FERRY_TRY(FERRY_NEW_IN(r->queue, space, &r->on_host, r->count));
    FERRY_TRY(FERRY_NEW(r->queue, &r->on_device, r->count));
    for (ferry_index k = 0; k < r->count; k++)
        r->on_host[k] = random_word_at(SEED, k);
    return ferry_copy(r->queue, r->on_device, r->on_host, bytes_of(r));
}

static ferry_status poison(void *state)
{
    const copy_run *r = state;
    const uint64_t zero = 0;
    if (cases[r->kind].is_to_device)
        return ferry_fill(r->queue, r->on_device, r->count, &zero, sizeof zero);
    memset(r->on_host, 0, bytes_of(r));
    return FERRY_OK;
}

static ferry_status launch(void *state)
{
    const copy_run *r = state;
    return cases[r->kind].is_to_device
               ? ferry_copy(r->queue, r->on_device, r->on_host, bytes_of(r))
               : ferry_copy(r->queue, r->on_host, r->on_device, bytes_of(r));
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count,
                                const void *words)
{
    (void)state;
    for (ferry_index k = 0; k < count; k++)
        if (((const uint64_t *)words)[k] != random_word_at(SEED, first + k))
            return WRONG_RESULT("word %" PRId64 " is not the one that was sent", first + k);
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const copy_run *r = state;
    if (cases[r->kind].is_to_device)
        return inspect_array(r->queue, r->on_device, r->count, sizeof(uint64_t), check_piece, NULL);
    return check_piece(NULL, 0, r->count, r->on_host);
}

static size_t copied_bytes(const harness *h, const target *on, copy_kind kind)
{
    double bytes =
        fmin(cases[kind].is_pinned ? PINNED_BYTES : PAGEABLE_BYTES, (double)on->beyond_cache_bytes);
    while (bytes > 1024 && !fits_easily(&h->host, on, (memory_need){bytes, bytes, bytes}))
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

static ferry_status run_case(harness *h, target *on, copy_kind kind)
{
    copy_run r = {.queue = on->queue,
                  .kind = kind,
                  .count = (ferry_index)(copied_bytes(h, on, kind) / sizeof(uint64_t))};
    trial what = {.workload = "copies",
                  .name = cases[kind].name,
                  .variant = {"copy"},
                  .note = format_bytes((double)bytes_of(&r)),
                  .bytes = (int64_t)bytes_of(&r),
                  .is_summarised = true,
                  .steps = {set_up, poison, NULL, launch, check},
                  .state = &r};
    const char *reason = reason_absent(on->device, kind);
    if (reason && is_survey(h))
        return FERRY_OK;
    if (reason) {
        print_warning("copies %s on %s: skipped: %s", what.name, on->device->name, reason);
        return record_skipped(h, on, &what, reason);
    }
    measurement result = measure_trial(h, on, &what);
    ferry_free(r.queue, r.on_host);
    ferry_free(r.queue, r.on_device);
    if (h->wants_ceilings)
        on->copies[kind] = bandwidth_reading(&what, &result);
    return report_trial(h, on, &what, &result);
}

static ferry_status prepare_survey(void *job, harness *h, const char *const *files, int count)
{
    (void)job, (void)files, (void)count;
    for (copy_kind kind = 0; kind < COPY_KINDS; kind++)
        expect_case(h, cases[kind].name, "copy");
    return FERRY_OK;
}

static ferry_status run(void *job, harness *h)
{
    (void)job;
    for (int t = 0; t < h->target_count; t++)
        for (copy_kind kind = 0; kind < COPY_KINDS; kind++)
            FERRY_TRY(run_case(h, &h->targets[t], kind));
    return FERRY_OK;
}

const workload copies_workload = {
    .syntax =
        {
            .name = "copies",
            .summary = "Measure copies between the host and a device",
            .description =
                "8 MiB of pageable memory and 64 MiB of pinned memory go each way. A device that\n"
                "uses the host's memory has no copies, and is skipped.\n",
            .examples = "  ferry copies --device cuda\n",
        },
    .gives_ceilings = true,
    .job_bytes = 1,
    .prepare_survey = prepare_survey,
    .run = run,
};
