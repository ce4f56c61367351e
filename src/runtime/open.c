/* Opening and closing queues. */
#include "runtime/graphs/recording.h"
#include "runtime/profilers/profilers.h"
#include "runtime/queue.h"
#include "runtime/tuning/shapes.h"

static ferry_status no_native_streams(const ferry_device *device)
{
    return ferry_fail(FERRY_ERROR_UNSUPPORTED, "%s has no native streams", device->name);
}

/* What another thread was doing with the queue is half done, so its memory is abandoned. */
static void disable_if_busy(void *object)
{
    static ferry_backend disabled;
    ferry_queue *queue = object;
    queue->space = NULL;
    bool was_busy = ferry_reclaim_lock(&queue->lock);
    was_busy |= ferry_reclaim_lock(&queue->buffer_lock);
    if (!was_busy)
        return;
    ferry_disable_table(&disabled);
    queue->backend = &disabled;
    ferry_abandon_graphs(queue);
    queue->buffer = NULL;
    queue->buffer_bytes = 0;
}

static void share_stream(ferry_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->in_pool.is_native = true;
    ferry_note_work(queue);
    pthread_mutex_unlock(&queue->lock);
}

static ferry_status open_queue(const char *name, void *const *native, ferry_queue **queue)
{
    *queue = NULL;
    const ferry_device *device;
    FERRY_TRY(ferry_start_profilers());
    FERRY_TRY(ferry_find_device(name, &device));
    if (native && !record_of(device)->backend->native_stream)
        return no_native_streams(device);
    bool is_autotuning;
    FERRY_TRY(ferry_wants_autotuning(&is_autotuning));
    ferry_queue *opened = calloc(1, sizeof *opened);
    if (!opened)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a queue");
    opened->device = record_of(device);
    opened->is_autotuning = is_autotuning;
    opened->backend = opened->device->backend;
    ferry_status status =
        opened->backend->open(opened->device->found.state, native, &opened->stream);
    if (status == FERRY_OK && (status = ferry_join_pool(opened)) != FERRY_OK)
        opened->backend->close(opened->stream);
    if (status != FERRY_OK) {
        free(opened);
        return status;
    }
    pthread_mutex_init(&opened->lock, NULL);
    pthread_mutex_init(&opened->buffer_lock, NULL);
    if (native)
        share_stream(opened);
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
    share_stream(queue);
    *stream = queue->backend->native_stream(queue->stream);
    return FERRY_OK;
}

ferry_status ferry_close(ferry_queue *queue)
{
    if (!queue)
        return FERRY_OK;
    ferry_outdate_graphs(queue, NULL, "its queue has been closed");
    ferry_status stored = queue->is_autotuning ? ferry_finish_autotuning(queue) : FERRY_OK;
    ferry_status status = ferry_wait(queue);
    ferry_release_queue_memory(queue);
    ferry_leave_pool(queue);
    ferry_stop_watching_forks(&queue->watch);
    pthread_mutex_destroy(&queue->buffer_lock);
    queue->backend->close(queue->stream);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
    return status ? status : stored;
}
