#include "runtime/graphs/recording.h"
#include "runtime/profilers/profilers.h"
#include "runtime/reduction.h"
#include "runtime/rehearsal.h"

static ferry_status run(ferry_queue *queue, request *pending)
{
    const ferry_shape *shape = pending->facts.shape;
    const bool reduces = pending->results.any;
    delivery deliveries[FERRY_MAX_PARAMETERS];
    size_t delivery_count = 0;
    pthread_mutex_lock(&queue->lock);
    ferry_note_work(queue);
    activity running;
    ferry_begin_launch(&running, queue,
                       shape->of_scan_ ? ACTIVITY_SCAN
                       : reduces       ? ACTIVITY_REDUCE
                                       : ACTIVITY_FOR,
                       shape->label_ ? shape->label_ : pending->facts.kernel->name);
    ferry_status status = reduces
                              ? ferry_queue_reduction(queue, pending, deliveries, &delivery_count)
                              : queue->backend->launch(queue->stream, &pending->launch);
    ferry_end_activity(&running);
    if (status == FERRY_OK && pending->has_host_results)
        status = ferry_deliver_results(queue, &queue->reducing, deliveries, delivery_count);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

static ferry_status submit(ferry_queue *queue, ferry_kernel_ *kernel, const ferry_shape *shape,
                           void **arguments)
{
    if (!queue)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the queue is NULL");
    if (ferry_is_stand_in(queue))
        return ferry_prepare_launch(queue->device, kernel, shape, arguments);
    request pending;
    ferry_place places[FERRY_MAX_PARAMETERS];
    FERRY_TRY(ferry_check_request(queue->device, kernel, shape, arguments, places, &pending));
    ferry_graph *recording = ferry_recording_on(queue);
    if (recording)
        return ferry_record_launch(recording, &pending);
    tuned_shape *trial = NULL;
    FERRY_TRY(ferry_plan_request(queue, &pending, &trial));
    if (pending.launch.blocks == 0)
        return FERRY_OK;
    const ferry_status status = run(queue, &pending);
    if (trial)
        ferry_end_trial(trial, status == FERRY_OK);
    return status;
}

ferry_status ferry_launch_(ferry_queue *queue, ferry_kernel_ *kernel, const ferry_shape *shape,
                           void **arguments)
{
    return ferry_blame_kernel(kernel, submit(queue, kernel, shape, arguments));
}
