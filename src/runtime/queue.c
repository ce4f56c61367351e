#include "runtime/queue.h"

#include "runtime/profilers/profilers.h"

#include <ferry/lowering/core/planning.h>

/* A larger one is not worth keeping. */
enum { MAX_KEPT_BUFFER_BYTES = 64 << 20 };

static ferry_status no_native_streams(const ferry_device *device)
{
    return ferry_fail(FERRY_ERROR_UNSUPPORTED, "%s has no native streams", device->name);
}

/* What another thread was doing with the queue is half done, so its memory is abandoned. */
static void disable_if_busy(void *object)
{
    static ferry_backend disabled;
    ferry_queue *queue = object;
    queue->roster = NULL;
    bool was_busy = ferry_reclaim_lock(&queue->lock);
    was_busy |= ferry_reclaim_lock(&queue->buffer_lock);
    if (!was_busy)
        return;
    ferry_disable_table(&disabled);
    queue->backend = &disabled;
    queue->buffer = NULL;
    queue->buffer_bytes = 0;
}

static ferry_status open_queue(const char *name, void *const *native, ferry_queue **queue)
{
    *queue = NULL;
    const ferry_device *device;
    FERRY_TRY(ferry_start_profilers());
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
    pthread_mutex_init(&opened->buffer_lock, NULL);
    ferry_watch_forks(&opened->watch, disable_if_busy);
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
        queue->backend->release(queue->device->found.state, FERRY_DEVICE_MEMORY, &queue->workspace,
                                queue->workspace_bytes);
    queue->workspace = (ferry_place){0};
    queue->workspace_bytes = 0;
}

ferry_status ferry_reserve_workspace(ferry_queue *queue, size_t bytes)
{
    if (bytes <= queue->workspace_bytes)
        return FERRY_OK;
    if (bytes > queue->device->found.traits.max_allocation_bytes)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "its partial results take %zu bytes, and %s allows %zu", bytes,
                          queue->device->name, queue->device->found.traits.max_allocation_bytes);
    FERRY_TRY(queue->backend->wait(queue->stream));
    release_workspace(queue);
    FERRY_TRY(queue->backend->allocate(queue->device->found.state, FERRY_DEVICE_MEMORY, bytes,
                                       &queue->workspace));
    queue->workspace_bytes = bytes;
    return FERRY_OK;
}

static void free_buffer(ferry_queue *queue)
{
    ferry_free(queue, queue->buffer);
    queue->buffer = NULL;
    queue->buffer_bytes = 0;
}

ferry_status ferry_borrow_buffer(ferry_queue *queue, size_t bytes, void **buffer)
{
    pthread_mutex_lock(&queue->buffer_lock);
    if (bytes > queue->buffer_bytes) {
        free_buffer(queue);
        ferry_status status = ferry_allocate(queue, &queue->buffer, 1, bytes);
        if (status != FERRY_OK) {
            pthread_mutex_unlock(&queue->buffer_lock);
            return status;
        }
        queue->buffer_bytes = bytes;
    }
    *buffer = queue->buffer;
    return FERRY_OK;
}

void ferry_return_buffer(ferry_queue *queue)
{
    if (queue->buffer_bytes > MAX_KEPT_BUFFER_BYTES)
        free_buffer(queue);
    pthread_mutex_unlock(&queue->buffer_lock);
}

ferry_status ferry_close(ferry_queue *queue)
{
    if (!queue)
        return FERRY_OK;
    ferry_status status = ferry_wait(queue);
    free_buffer(queue);
    ferry_stop_watching_forks(&queue->watch);
    pthread_mutex_destroy(&queue->buffer_lock);
    release_workspace(queue);
    queue->backend->close(queue->stream);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
    return status;
}

const ferry_device *ferry_queue_device(const ferry_queue *queue)
{
    return queue ? &queue->device->found.traits : NULL;
}

ferry_status ferry_wait_locked(ferry_queue *queue)
{
    ferry_failure_ failure;
    FERRY_TRY(queue->backend->wait(queue->stream));
    FERRY_TRY(queue->backend->take_failure(queue->stream, &failure));
    return failure.cause == FERRY_NOT_FAILED_ ? FERRY_OK : ferry_explain_(&failure);
}

ferry_status ferry_wait(ferry_queue *queue)
{
    REQUIRE_POINTER(queue);
    pthread_mutex_lock(&queue->lock);
    ferry_status status = ferry_wait_locked(queue);
    pthread_mutex_unlock(&queue->lock);
    return status;
}
