#include "runtime/queue.h"

#include "runtime/graphs/recording.h"

#include <ferry/lowering/core/planning.h>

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
    FERRY_TRY(ferry_refuse_recording(queue, "ferry_wait"));
    pthread_mutex_lock(&queue->lock);
    ferry_status status = ferry_wait_locked(queue);
    pthread_mutex_unlock(&queue->lock);
    return status;
}
