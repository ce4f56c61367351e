/* Queues of CPU devices. */
#include "backends/cpu/cpu.h"

#include <ferry/lowering/host/escape.h>

enum { PAGE_BYTES = 4096 };

typedef struct {
    ferry_failure_ failure;
    char *scratch; /* whole pages for each thread, so that each places its own */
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

ferry_status ferry_cpu_prepare(void *stream, const ferry_launch *launch, int threads)
{
    cpu_stream *state = stream;
    size_t bytes = scratch_stride(launch) * (size_t)threads;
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

ferry_task_ ferry_cpu_task(void *stream, const ferry_launch *launch, int thread)
{
    cpu_stream *state = stream;
    return make_task(launch, 0, state->scratch + scratch_stride(launch) * (size_t)thread,
                     &state->failure);
}

/* Tuning may have cut the range into tiles for the cache. Each is then a small range of its own. */
static void run_tiles(ferry_entry_ *entry, const ferry_task_ *task)
{
    const ferry_work_ *whole = task->work;
    const ferry_tiling_ *tiling = &whole->tiling;
    ferry_work_ part = *whole;
    ferry_task_ of_part = *task;
    of_part.work = &part;
    of_part.block = 0;
    for (ferry_index tile = task->block * tiling->share, end = tile + tiling->share;
         tile < end && tile < tiling->count; tile++) {
        part.count = 1;
        for (ferry_index d = whole->rank - 1, rest = tile; d >= 0; rest /= tiling->along[d--]) {
            const ferry_index span = (ferry_index)tiling->lanes[d] * tiling->depth[d];
            const ferry_index offset = rest % tiling->along[d] * span;
            part.begin[d] = whole->begin[d] + offset;
            part.extent[d] = whole->extent[d] - offset < span ? whole->extent[d] - offset : span;
            part.count *= part.extent[d];
        }
        part.share = part.count;
        entry(&of_part);
    }
}

typedef struct {
    ferry_task_ task; /* first, so that a task's address is the series' */
    ferry_entry_ *entry;
    task_source *next; /* NULL for the task's own block alone */
    void *state;
} task_series;

static void run_series(const ferry_task_ *first)
{
    const task_series *series = (const task_series *)first;
    ferry_task_ task = *first;
    while (!series->next || series->next(series->state, &task)) {
        if (task.work->tiling.count)
            run_tiles(series->entry, &task);
        else
            series->entry(&task);
        if (!series->next)
            break;
    }
}

static void run_best_pass(const ferry_kernel_ *kernel, ferry_task_ task, task_source *next,
                          void *state)
{
    ferry_entry_ *entry = kernel->entries[ferry_cpu_pass()];
    const task_series series = {task, entry ? entry : kernel->entries[FERRY_BASELINE_], next,
                                state};
    ferry_cpu_run_task(run_series, &series.task);
}

void ferry_run_block(const ferry_launch *launch, ferry_index block, void *scratch,
                     ferry_failure *failure)
{
    run_best_pass(launch->kernel, make_task(launch, block, scratch, failure), NULL, NULL);
}

void ferry_cpu_run_block(void *stream, const ferry_launch *launch, ferry_index block)
{
    cpu_stream *state = stream;
    ferry_run_block(launch, block, state->scratch, &state->failure);
}

void ferry_cpu_run_tasks(void *stream, const ferry_launch *launch, int thread, task_source *next,
                         void *state)
{
    run_best_pass(launch->kernel, ferry_cpu_task(stream, launch, thread), next, state);
}
