#include "runtime/queue.h"

#include <ferry/lowering/core/planning.h>

/* A larger one is not worth keeping. */
enum { MAX_KEPT_BUFFER_BYTES = 64 << 20 };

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

void ferry_release_queue_memory(ferry_queue *queue)
{
    free_buffer(queue);
    release_workspace(queue);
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
