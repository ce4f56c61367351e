/* Replaying a graph, by the backend or launch by launch. */
#include "runtime/graphs/graph.h"
#include "runtime/graphs/recording.h"
#include "runtime/rehearsal.h"

static ferry_status launch_step(ferry_queue *queue, const graph_step *step)
{
    void *arguments[FERRY_MAX_PARAMETERS];
    return ferry_launch_(queue, step->kernel, &step->shape, ferry_copy_addresses(step, arguments));
}

static ferry_status replay(ferry_graph *graph)
{
    ferry_queue *queue = graph->queue;
    const graph_plan *plan = &graph->plan;
    if (!ferry_replays_natively(queue)) {
        for (size_t k = 0; k < graph->steps.count; k++)
            FERRY_TRY(launch_step(queue, ferry_step_at(graph, k)));
        return FERRY_OK;
    }
    if (!plan->native)
        FERRY_TRY(ferry_plan_graph(graph));
    if (!plan->native)
        return FERRY_OK; /* it has nothing to do */
    pthread_mutex_lock(&queue->lock);
    ferry_note_work(queue);
    ferry_status status = queue->device->abilities.graphs->replay(plan->native);
    if (status == FERRY_OK && plan->has_host_results)
        status =
            ferry_deliver_results(queue, &plan->reducing, plan->deliveries, plan->delivery_count);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

ferry_status ferry_graph_replay(ferry_graph *graph)
{
    REQUIRE_POINTER(graph);
    if (graph->queue && ferry_stand_in_for(graph->queue))
        return FERRY_OK; /* its kernels have been compiled */
    if (graph->queue)
        FERRY_TRY(ferry_refuse_recording(graph->queue, __func__));
    FERRY_TRY(ferry_lock_graph(graph));
    const ferry_status status = replay(graph);
    pthread_mutex_unlock(&graph->queue->buffer_lock);
    return status;
}
