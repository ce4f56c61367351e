#include "runtime/queue.h"

#include <inttypes.h>

static ferry_status no_native_streams(const ferry_device *device)
{
    return ferry_fail(FERRY_ERROR_UNSUPPORTED, "%s has no native streams", device->name);
}

static ferry_status open_queue(const char *name, void *const *native, ferry_queue **queue)
{
    *queue = NULL;
    const ferry_device *device;
    FERRY_TRY(ferry_find_device(name, &device));
    if (native && !record_of(device)->backend->native_stream)
        return no_native_streams(device);
    ferry_queue *opened = calloc(1, sizeof *opened);
    if (!opened)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
    opened->device = record_of(device);
    opened->backend = opened->device->backend;
    ferry_status status =
        opened->backend->open(opened->device->found.state, native, &opened->stream);
    if (status != FERRY_OK) {
        free(opened);
        return status;
    }
    pthread_mutex_init(&opened->lock, NULL);
    *queue = opened;
    return FERRY_OK;
}

ferry_status ferry_open(const char *name, ferry_queue **queue)
{
    REQUIRE_POINTER(queue);
    return open_queue(name, NULL, queue);
}

ferry_status ferry_open_native(const char *name, void *stream, ferry_queue **queue)
{
    REQUIRE_POINTER(queue);
    return open_queue(name, &stream, queue);
}

ferry_status ferry_native_stream(ferry_queue *queue, void **stream)
{
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(stream);
    if (!queue->backend->native_stream)
        return no_native_streams(ferry_queue_device(queue));
    *stream = queue->backend->native_stream(queue->stream);
    return FERRY_OK;
}

static void release_workspace(ferry_queue *queue)
{
    if (queue->workspace_bytes)
        queue->backend->release(queue->device->found.state, &queue->workspace,
                                queue->workspace_bytes);
    queue->workspace = (ferry_place){0};
    queue->workspace_bytes = 0;
}

ferry_status ferry_reserve_workspace(ferry_queue *queue, size_t bytes)
{
    if (bytes <= queue->workspace_bytes)
        return FERRY_OK;
    FERRY_TRY(queue->backend->wait(queue->stream));
    release_workspace(queue);
    FERRY_TRY(queue->backend->allocate(queue->device->found.state, bytes, &queue->workspace));
    queue->workspace_bytes = bytes;
    return FERRY_OK;
}

ferry_status ferry_close(ferry_queue *queue)
{
    if (!queue)
        return FERRY_OK;
    ferry_status status = ferry_wait(queue);
    release_workspace(queue);
    queue->backend->close(queue->stream);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
    return status;
}

const ferry_device *ferry_queue_device(const ferry_queue *queue)
{
    return queue ? &queue->device->found.public : NULL;
}

static ferry_status explain(const ferry_failure_ *failure)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address went through the device as a number
    const ferry_kernel_ *kernel = (const ferry_kernel_ *)(uintptr_t)failure->culprit;
    if (failure->cause == FERRY_FAILED_RANK_)
        ferry_fail(FERRY_ERROR_KERNEL,
                   "its loop has rank %" PRId64 ", but the launch's shape has rank %" PRId64,
                   failure->wanted, failure->given);
    else
        ferry_fail(FERRY_ERROR_KERNEL,
                   "it takes %" PRId64 " bytes of scratch, but the launch gave %" PRId64
                   " (see ferry_with_scratch)",
                   failure->wanted, failure->given);
    return ferry_fail(FERRY_ERROR_KERNEL, "%s:%d: kernel %s: %s", kernel->file, failure->line,
                      kernel->name, ferry_error());
}

ferry_status ferry_wait_locked(ferry_queue *queue)
{
    ferry_failure_ failure;
    FERRY_TRY(queue->backend->wait(queue->stream));
    FERRY_TRY(queue->backend->take_failure(queue->stream, &failure));
    return failure.cause == FERRY_NOT_FAILED_ ? FERRY_OK : explain(&failure);
}

ferry_status ferry_wait(ferry_queue *queue)
{
    REQUIRE_POINTER(queue);
    pthread_mutex_lock(&queue->lock);
    ferry_status status = ferry_wait_locked(queue);
    pthread_mutex_unlock(&queue->lock);
    return status;
}
