/* Queues and events of CPU devices. */
#include "backends/cpu/cpu.h"

#include <ferry/lowering/common/escape.h>

#include <time.h>

enum { PAGE_BYTES = 4096 };

typedef struct {
    int pass;
    ferry_failure_ failure;
    char *scratch; /* whole pages for each block, so that each thread places its own */
    size_t scratch_bytes;
} cpu_stream;

ferry_status ferry_cpu_open(void *device, void *const *native, void **stream)
{
    (void)native;
    cpu_stream *opened = calloc(1, sizeof *opened);
    if (!opened)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
    opened->pass = ferry_cpu_pass(device);
    *stream = opened;
    return FERRY_OK;
}

void ferry_cpu_close(void *stream)
{
    free(((cpu_stream *)stream)->scratch);
    free(stream);
}

ferry_status ferry_cpu_wait(void *stream_or_event)
{
    (void)stream_or_event;
    return FERRY_OK;
}

ferry_status ferry_cpu_take_failure(void *stream, ferry_failure_ *failure)
{
    cpu_stream *state = stream;
    *failure = state->failure;
    state->failure.cause = FERRY_NOT_FAILED_;
    return FERRY_OK;
}

static size_t scratch_stride(const ferry_launch *launch)
{
    return ((size_t)launch->work.scratch_bytes / PAGE_BYTES + 1) * PAGE_BYTES;
}

ferry_status ferry_cpu_prepare(void *stream, const ferry_launch *launch)
{
    cpu_stream *state = stream;
    size_t bytes = scratch_stride(launch) * (size_t)launch->blocks;
    if (bytes <= state->scratch_bytes)
        return FERRY_OK;
    free(state->scratch);
    state->scratch = aligned_alloc(PAGE_BYTES, bytes);
    state->scratch_bytes = state->scratch ? bytes : 0;
    return state->scratch
               ? FERRY_OK
               : ferry_fail(FERRY_ERROR_MEMORY, "no host memory for %zu bytes of scratch", bytes);
}

static _Thread_local ferry_escape_ *running;

void ferry_stop_(int cause, const char *file, int line, const char *text, ferry_index wanted,
                 ferry_index given)
{
    ferry_escape_from_(running, cause, file, line, text, wanted, given);
}

void ferry_cpu_run_block(void *stream, const ferry_launch *launch, ferry_index block)
{
    cpu_stream *state = stream;
    ferry_entry_ *entry = launch->kernel->entries[state->pass];
    ferry_task_ task = {.work = &launch->work,
                        .arguments = launch->arguments,
                        .block = block,
                        .scratch = state->scratch + scratch_stride(launch) * (size_t)block,
                        .partials = launch->partials.address,
                        .failure = &state->failure};
    ferry_run_task_(&running, entry ? entry : launch->kernel->entries[FERRY_BASELINE_], &task);
    ferry_fence(); /* for streaming stores */
}

ferry_status ferry_cpu_create_event(void *device, void **event)
{
    (void)device;
    *event = malloc(sizeof(struct timespec));
    return *event ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory for an event");
}

ferry_status ferry_cpu_record_event(void *stream, void *event)
{
    (void)stream;
    clock_gettime(CLOCK_MONOTONIC, event);
    return FERRY_OK;
}

ferry_status ferry_cpu_queue_after(void *stream, void *event)
{
    (void)stream, (void)event;
    return FERRY_OK;
}

ferry_status ferry_cpu_seconds_between(void *start, void *stop, double *seconds)
{
    const struct timespec *first = start, *last = stop;
    *seconds =
        (double)(last->tv_sec - first->tv_sec) + 1e-9 * (double)(last->tv_nsec - first->tv_nsec);
    return FERRY_OK;
}
