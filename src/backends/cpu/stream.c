/* Queues of CPU devices. */
#include "backends/cpu/cpu.h"

#include <ferry/lowering/host/escape.h>

enum { PAGE_BYTES = 4096 };

typedef struct {
    ferry_failure_ failure;
    char *scratch; /* whole pages for each block, so that each thread places its own */
    size_t scratch_bytes;
} cpu_stream;

ferry_status ferry_cpu_open(void *device, void *const *native, void **stream)
{
    (void)device, (void)native;
    *stream = calloc(1, sizeof(cpu_stream));
    return *stream ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
}

void ferry_cpu_close(void *stream)
{
    free(((cpu_stream *)stream)->scratch);
    free(stream);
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
    return (launch->scratch_bytes / PAGE_BYTES + 1) * PAGE_BYTES;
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

void ferry_cpu_run_task(ferry_entry_ *entry, const ferry_task_ *task)
{
    ferry_run_task_(&running, entry, task);
    ferry_fence(); /* for streaming stores */
}

static ferry_task_ make_task(const ferry_launch *launch, ferry_index block, void *scratch,
                             ferry_failure *failure)
{
    return (ferry_task_){.work = &launch->work,
                         .arguments = launch->arguments,
                         .block = block,
                         .scratch = scratch,
                         .partials = launch->partials.address,
                         .failure = failure};
}

ferry_task_ ferry_cpu_task(void *stream, const ferry_launch *launch, ferry_index block)
{
    cpu_stream *state = stream;
    return make_task(launch, block, state->scratch + scratch_stride(launch) * (size_t)block,
                     &state->failure);
}

static void run_best_pass(const ferry_kernel_ *kernel, ferry_task_ task)
{
    ferry_entry_ *entry = kernel->entries[ferry_cpu_pass()];
    ferry_cpu_run_task(entry ? entry : kernel->entries[FERRY_BASELINE_], &task);
}

void ferry_run_block(const ferry_launch *launch, ferry_index block, void *scratch,
                     ferry_failure *failure)
{
    run_best_pass(launch->kernel, make_task(launch, block, scratch, failure));
}

void ferry_cpu_run_block(void *stream, const ferry_launch *launch, ferry_index block)
{
    run_best_pass(launch->kernel, ferry_cpu_task(stream, launch, block));
}
