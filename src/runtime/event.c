#include "runtime/queue.h"

struct ferry_event {
    const device_record *device;
    void *state;
    bool recorded;
};

ferry_status ferry_event_create(ferry_queue *queue, ferry_event **event)
{
    REQUIRE_POINTER(event);
    *event = NULL;
    REQUIRE_POINTER(queue);
    ferry_event *created = calloc(1, sizeof *created);
    if (!created)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for an event");
    created->device = queue->device;
    ferry_status status = queue->backend->create_event(queue->device->found.state, &created->state);
    if (status == FERRY_OK)
        *event = created;
    else
        free(created);
    return status;
}

void ferry_event_destroy(ferry_event *event)
{
    if (event)
        event->device->backend->destroy_event(event->state);
    free(event);
}

static ferry_status require_same_device(const device_record *a, const device_record *b)
{
    if (a == b)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "an event of %s cannot be used with %s", a->name,
                      b->name);
}

ferry_status ferry_event_record(ferry_queue *queue, ferry_event *event)
{
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(event);
    FERRY_TRY(require_same_device(event->device, queue->device));
    pthread_mutex_lock(&queue->lock);
    ferry_status status = queue->backend->record_event(queue->stream, event->state);
    event->recorded |= status == FERRY_OK;
    pthread_mutex_unlock(&queue->lock);
    return status;
}

ferry_status ferry_event_wait(ferry_event *event)
{
    REQUIRE_POINTER(event);
    return event->recorded ? event->device->backend->wait_event(event->state) : FERRY_OK;
}

ferry_status ferry_event_seconds(ferry_event *start, ferry_event *stop, double *seconds)
{
    REQUIRE_POINTER(start);
    REQUIRE_POINTER(stop);
    REQUIRE_POINTER(seconds);
    FERRY_TRY(require_same_device(start->device, stop->device));
    if (!start->recorded || !stop->recorded)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "an event that was never recorded has no time");
    FERRY_TRY(ferry_event_wait(start));
    FERRY_TRY(ferry_event_wait(stop));
    return start->device->backend->seconds_between(start->state, stop->state, seconds);
}

ferry_status ferry_queue_after(ferry_queue *queue, ferry_event *event)
{
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(event);
    if (!event->recorded || event->device != queue->device)
        return ferry_event_wait(event);
    pthread_mutex_lock(&queue->lock);
    ferry_status status = queue->backend->queue_after(queue->stream, event->state);
    pthread_mutex_unlock(&queue->lock);
    return status;
}
