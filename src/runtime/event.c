#include "runtime/graphs/recording.h"

struct ferry_event {
    fork_watch watch;
    const device_record *device;
    void *state;
    bool recorded;
    pthread_rwlock_t lock; /* recording writes, and may replace what others wait for */
};

static void renew_lock(void *event)
{
    pthread_rwlock_init(&((ferry_event *)event)->lock, NULL);
}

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
    if (status != FERRY_OK) {
        free(created);
        return status;
    }
    pthread_rwlock_init(&created->lock, NULL);
    ferry_watch_forks(&created->watch, renew_lock);
    *event = created;
    return FERRY_OK;
}

void ferry_event_destroy(ferry_event *event)
{
    if (!event)
        return;
    ferry_stop_watching_forks(&event->watch);
    event->device->backend->destroy_event(event->state);
    pthread_rwlock_destroy(&event->lock);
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
    FERRY_TRY(ferry_refuse_recording(queue, "ferry_event_record"));
    pthread_rwlock_wrlock(&event->lock);
    pthread_mutex_lock(&queue->lock);
    ferry_status status = queue->backend->record_event(queue->stream, event->state);
    pthread_mutex_unlock(&queue->lock);
    event->recorded |= status == FERRY_OK;
    pthread_rwlock_unlock(&event->lock);
    return status;
}

ferry_status ferry_event_wait(ferry_event *event)
{
    REQUIRE_POINTER(event);
    pthread_rwlock_rdlock(&event->lock);
    ferry_status status =
        event->recorded ? event->device->backend->wait_event(event->state) : FERRY_OK;
    pthread_rwlock_unlock(&event->lock);
    return status;
}

static ferry_status time_between(const ferry_event *start, const ferry_event *stop, double *seconds)
{
    const ferry_backend *backend = start->device->backend;
    if (!start->recorded || !stop->recorded)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "an event that was never recorded has no time");
    FERRY_TRY(backend->wait_event(start->state));
    FERRY_TRY(backend->wait_event(stop->state));
    return backend->seconds_between(start->state, stop->state, seconds);
}

ferry_status ferry_event_seconds(ferry_event *start, ferry_event *stop, double *seconds)
{
    REQUIRE_POINTER(start);
    REQUIRE_POINTER(stop);
    REQUIRE_POINTER(seconds);
    FERRY_TRY(require_same_device(start->device, stop->device));
    /* Every thread takes two locks in the same order. */
    bool start_is_first = (uintptr_t)start < (uintptr_t)stop;
    pthread_rwlock_rdlock(start_is_first ? &start->lock : &stop->lock);
    if (start != stop)
        pthread_rwlock_rdlock(start_is_first ? &stop->lock : &start->lock);
    ferry_status status = time_between(start, stop, seconds);
    if (start != stop)
        pthread_rwlock_unlock(&start->lock);
    pthread_rwlock_unlock(&stop->lock);
    return status;
}

ferry_status ferry_queue_after(ferry_queue *queue, ferry_event *event)
{
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(event);
    FERRY_TRY(ferry_refuse_recording(queue, "ferry_queue_after"));
    if (event->device != queue->device)
        return ferry_event_wait(event);
    pthread_rwlock_rdlock(&event->lock);
    pthread_mutex_lock(&queue->lock);
    ferry_status status =
        event->recorded ? queue->backend->queue_after(queue->stream, event->state) : FERRY_OK;
    pthread_mutex_unlock(&queue->lock);
    pthread_rwlock_unlock(&event->lock);
    return status;
}
