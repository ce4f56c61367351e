#include "runtime/queue.h"

#include "runtime/graphs/recording.h"

#include <ferry/lowering/core/planning.h>

/* A larger one is not worth keeping. */
enum { MAX_KEPT_BUFFER_BYTES = 64 << 20 };

static void free_buffer(ferry_queue *queue)
{
    ferry_free(queue, queue->buffer);
    queue->buffer = NULL;
    queue->buffer_bytes = 0;
}

ferry_status ferry_borrow_buffer(ferry_queue *queue, size_t bytes, void **buffer)
{
    ferry_graph *recording = ferry_recording_on(queue);
    if (recording)
        FERRY_TRY(ferry_find_graph_buffer(recording, bytes, buffer));
    pthread_mutex_lock(&queue->buffer_lock);
    if (recording)
        return FERRY_OK;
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
    ferry_release_workspace(queue, &queue->reducing);
}

const ferry_device *ferry_queue_device(const ferry_queue *queue)
{
    return queue ? &queue->device->found.traits : NULL;
}

ferry_status ferry_wait_locked(ferry_queue *queue)
{
    ferry_failure_ failure;
    FERRY_TRY(ferry_drain_locked(queue));
    FERRY_TRY(queue->backend->take_failure(queue->stream, &failure));
    return failure.cause == FERRY_NOT_FAILED_ ? FERRY_OK : ferry_explain_(&failure);
}

ferry_status ferry_wait(ferry_queue *queue)
{
    REQUIRE_POINTER(queue);
    FERRY_TRY(ferry_refuse_recording_(queue, "ferry_wait"));
    pthread_mutex_lock(&queue->lock);
    ferry_status status = ferry_wait_locked(queue);
    pthread_mutex_unlock(&queue->lock);
    return status;
}
