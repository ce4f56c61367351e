/* The device memory that a queue lends to operations of several launches. */
#include "runtime/graphs/graph.h"
#include "runtime/graphs/recording.h"

/* A larger one is not worth keeping. */
enum { MAX_KEPT_BUFFER_BYTES = 64 << 20 };

static void free_buffer(ferry_queue *queue)
{
    ferry_free(queue, queue->buffer);
    queue->buffer = NULL;
    queue->buffer_bytes = 0;
}

/* A graph has its own, which lasts as long as it does. */
static ferry_status find_graph_buffer(ferry_graph *graph, size_t bytes, void **buffer)
{
    if (bytes > graph->buffer_bytes) {
        void *larger;
        FERRY_TRY(ferry_allocate(graph->queue, &larger, 1, bytes));
        const ferry_status status = ferry_append_to_graph(graph, &graph->buffers, larger);
        if (status != FERRY_OK) {
            ferry_free(graph->queue, larger);
            return status;
        }
        graph->buffer_bytes = bytes;
    }
    *buffer = graph->buffers.items[graph->buffers.count - 1];
    return FERRY_OK;
}

ferry_status ferry_borrow_buffer(ferry_queue *queue, size_t bytes, void **buffer)
{
    ferry_graph *recording = ferry_recording_on(queue);
    if (recording)
        FERRY_TRY(find_graph_buffer(recording, bytes, buffer));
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
