/* The host API with no library, for FERRY_HEADER_ONLY: one serial device on the host's memory.
 * Every definition is weak, so each file may have them all. */
#ifndef FERRY_HEADER_ONLY_RUNTIME_H
#define FERRY_HEADER_ONLY_RUNTIME_H

#define FERRY_WEAK_ __attribute__((weak))

#ifndef __cplusplus
#include <ferry/lowering/host/escape.h>

#include <stdarg.h>
#include <string.h>
#include <time.h>

struct ferry_queue {
    ferry_failure_ failure;
};

struct ferry_event {
    struct timespec time;
};

struct ferry_thread_ {
    char message[1024];
    ferry_escape_ *running;
};
extern _Thread_local struct ferry_thread_ ferry_this_thread_;
FERRY_WEAK_ _Thread_local struct ferry_thread_ ferry_this_thread_;

FERRY_WEAK_ const char *ferry_error(void)
{
    return ferry_this_thread_.message;
}

FERRY_WEAK_ ferry_status ferry_fail(ferry_status status, const char *format, ...)
{
    char fresh[sizeof ferry_this_thread_.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh, sizeof fresh, format, arguments);
    va_end(arguments);
    memcpy(ferry_this_thread_.message, fresh, sizeof fresh);
    return status;
}

FERRY_WEAK_ const ferry_device *ferry_device_at(int index)
{
    static const ferry_device serial = {"serial",
                                        "serial",
                                        "CPU",
                                        "the headers alone",
                                        "baseline",
                                        FERRY_CPU,
                                        1,
                                        1,
                                        FERRY_MAX_TEAM_SIZE_,
                                        16 << 20,
                                        SIZE_MAX,
                                        SIZE_MAX,
                                        0,
                                        true,
                                        true,
                                        true,
                                        0,
                                        0};
    return index == 0 ? &serial : NULL;
}

FERRY_WEAK_ const char *ferry_backend_at(int index)
{
    return index == 0 ? "serial" : NULL;
}

FERRY_WEAK_ ferry_status ferry_probe_backend(const char *backend)
{
    if (backend && strcmp(backend, "serial") == 0)
        return FERRY_OK;
    return ferry_fail(
        FERRY_ERROR_NO_DEVICE,
        "device %s is not available: this program has Ferry's headers alone, and only serial",
        backend ? backend : "");
}

FERRY_WEAK_ ferry_status ferry_find_device(const char *name, const ferry_device **device)
{
    *device = NULL;
    if (!name || strcmp(name, "auto") == 0)
        name = getenv("FERRY_DEVICE");
    if (name && *name && strcmp(name, "auto") != 0 && strcmp(name, "serial:0") != 0)
        FERRY_TRY(ferry_probe_backend(name));
    *device = ferry_device_at(0);
    return FERRY_OK;
}

FERRY_WEAK_ ferry_status ferry_allocate_in(ferry_queue *queue, ferry_space space,
                                           void *pointer_address, ferry_index count,
                                           size_t element_bytes)
{
    void *memory = NULL;
    size_t bytes;
    (void)queue, (void)space;
    memcpy(pointer_address, &memory, sizeof memory);
    if (count < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a count of %" PRId64 " elements is negative",
                          count);
    if (__builtin_mul_overflow((size_t)count, element_bytes, &bytes) || bytes > INT64_MAX ||
        (bytes && !(memory = aligned_alloc(128, (bytes + 127) / 128 * 128))))
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "the host has no memory for %" PRId64 " elements of %zu bytes", count,
                          element_bytes);
    memcpy(pointer_address, &memory, sizeof memory);
    return FERRY_OK;
}

FERRY_WEAK_ ferry_status ferry_allocate(ferry_queue *queue, void *pointer_address,
                                        ferry_index count, size_t element_bytes)
{
    return ferry_allocate_in(queue, FERRY_DEVICE_MEMORY, pointer_address, count, element_bytes);
}

FERRY_WEAK_ ferry_status ferry_free(ferry_queue *queue, void *pointer)
{
    (void)queue;
    free(pointer);
    return FERRY_OK;
}

FERRY_WEAK_ ferry_status ferry_trim_pool(ferry_queue *queue)
{
    (void)queue;
    return FERRY_OK;
}

FERRY_WEAK_ ferry_status ferry_open(const char *device, ferry_queue **queue)
{
    const ferry_device *found;
    *queue = NULL;
    FERRY_TRY(ferry_find_device(device, &found));
    *queue = calloc(1, sizeof **queue);
    return *queue ? FERRY_OK : ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
}

FERRY_WEAK_ ferry_status ferry_wait(ferry_queue *queue)
{
    ferry_status status = queue->failure.cause ? ferry_explain_(&queue->failure) : FERRY_OK;
    queue->failure.cause = FERRY_NOT_FAILED_;
    return status;
}

FERRY_WEAK_ ferry_status ferry_close(ferry_queue *queue)
{
    ferry_status status = queue ? ferry_wait(queue) : FERRY_OK;
    free(queue);
    return status;
}

FERRY_WEAK_ const ferry_device *ferry_queue_device(const ferry_queue *queue)
{
    return queue ? ferry_device_at(0) : NULL;
}

FERRY_WEAK_ ferry_status ferry_copy(ferry_queue *queue, void *to, const void *from, size_t bytes)
{
    if (bytes)
        memmove(to, from, bytes);
    return ferry_wait(queue);
}

FERRY_WEAK_ ferry_status ferry_fill(ferry_queue *queue, void *to, ferry_index count,
                                    const void *value, size_t element_bytes)
{
    (void)queue;
    for (ferry_index i = 0; i < count; i++)
        memcpy((char *)to + (size_t)i * element_bytes, value, element_bytes);
    return FERRY_OK;
}

FERRY_WEAK_ ferry_status ferry_event_create(ferry_queue *queue, ferry_event **event)
{
    return FERRY_NEW(queue, event, 1);
}

FERRY_WEAK_ void ferry_event_destroy(ferry_event *event)
{
    free(event);
}

FERRY_WEAK_ ferry_status ferry_event_record(ferry_queue *queue, ferry_event *event)
{
    (void)queue;
    timespec_get(&event->time, TIME_UTC);
    return FERRY_OK;
}

FERRY_WEAK_ ferry_status ferry_event_seconds(ferry_event *start, ferry_event *stop, double *seconds)
{
    *seconds = difftime(stop->time.tv_sec, start->time.tv_sec) +
               1e-9 * (double)(stop->time.tv_nsec - start->time.tv_nsec);
    return FERRY_OK;
}

/* All work is done when its call returns, and there is no profiler. */

FERRY_WEAK_ ferry_status ferry_event_wait(ferry_event *event)
{
    (void)event;
    return FERRY_OK;
}

FERRY_WEAK_ ferry_status ferry_queue_after(ferry_queue *queue, ferry_event *event)
{
    (void)queue;
    return ferry_event_wait(event);
}

FERRY_WEAK_ void ferry_push_region(const char *name)
{
    (void)name;
}

FERRY_WEAK_ void ferry_pop_region(void)
{
}

FERRY_WEAK_ void ferry_stop_(int cause, const char *file, int line, const char *text,
                             ferry_index wanted, ferry_index given)
{
    ferry_escape_from_(ferry_this_thread_.running, cause, file, line, text, wanted, given);
}

/* One block does all the work, and stores each result straight to its place. */
static inline ferry_status ferry_run_serially_(ferry_queue *queue, const ferry_kernel_ *kernel,
                                               const ferry_shape *shape, void **arguments)
{
    ferry_work_ work = {.partial_count = 1};
    size_t partial_bytes = 0, count;
    FERRY_TRY(ferry_vet_constants_(kernel, arguments));
    FERRY_TRY(ferry_set_range_(shape, &work));
    FERRY_TRY(ferry_set_team_(ferry_device_at(0), kernel, shape, 1, &work));
    for (int i = 0; i < kernel->parameter_count; i++) {
        FERRY_TRY(ferry_count_results_(kernel, arguments, i, &count));
        if (kernel->parameters[i].kind >= FERRY_RESULT_KIND_)
            partial_bytes +=
                ferry_partial_bytes_(&kernel->parameters[i], count, 1) + FERRY_PARTIALS_ALIGNMENT_;
    }
    work.share = work.count;
    ferry_task_ task = {.work = &work, .arguments = arguments, .failure = &queue->failure};
    ferry_status status = ferry_allocate(queue, &task.scratch, 1, shape->scratch_bytes_ + 1);
    if (status == FERRY_OK)
        status = ferry_allocate(queue, &task.partials, 1, partial_bytes);
    if (status == FERRY_OK)
        ferry_run_task_(&ferry_this_thread_.running, kernel->entries[FERRY_BASELINE_], &task);
    free(task.scratch);
    free(task.partials);
    return status == FERRY_OK && partial_bytes ? ferry_wait(queue) : status;
}

FERRY_WEAK_ ferry_status ferry_launch_(ferry_queue *queue, ferry_kernel_ *kernel,
                                       const ferry_shape *shape, void **arguments)
{
    ferry_status status = ferry_run_serially_(queue, kernel, shape, arguments);
    if (status == FERRY_OK || status == FERRY_ERROR_KERNEL)
        return status;
    return ferry_fail(status, "kernel %s: %s", kernel->name, ferry_error());
}
#endif

#endif
