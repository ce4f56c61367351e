/* From the end of a graph's recording to its own end. */
#include "runtime/graphs/graph.h"
#include "runtime/graphs/recording.h"

ferry_status ferry_lock_graph(ferry_graph *graph)
{
    if (graph->queue) {
        pthread_mutex_lock(&graph->queue->buffer_lock);
        if (!graph->outdated)
            return FERRY_OK;
        pthread_mutex_unlock(&graph->queue->buffer_lock);
    }
    ferry_fail(FERRY_ERROR_ARGUMENT, "the graph must be recorded again: %s", graph->outdated);
    return FERRY_ERROR_ARGUMENT;
}

/* The caller holds the queue's buffer lock. Another thread may still be recording it. */
static void drop_steps(ferry_graph *graph, const char *reason)
{
    ferry_drop_plan(graph);
    pthread_mutex_lock(&graph->queue->lock);
    const pointer_list steps = graph->steps;
    free(graph->dependencies.items);
    graph->steps = graph->dependencies = (pointer_list){0};
    graph->outdated = reason;
    pthread_mutex_unlock(&graph->queue->lock);
    for (size_t k = 0; k < steps.count; k++)
        ferry_destroy_step(steps.items[k]);
    free(steps.items);
}

static void stop_recording(ferry_graph *graph)
{
    __atomic_sub_fetch(&graph->queue->recordings, graph->is_recording, __ATOMIC_RELAXED);
    graph->is_recording = false;
}

static void leave_queue(ferry_graph *graph)
{
    ferry_queue *queue = graph->queue;
    for (size_t k = 0; k < graph->buffers.count; k++)
        ferry_free(queue, graph->buffers.items[k]);
    free(graph->buffers.items);
    pthread_mutex_lock(&queue->lock);
    stop_recording(graph);
    ferry_graph **link = &queue->graphs;
    while (*link && *link != graph)
        link = &(*link)->next;
    if (*link)
        *link = graph->next;
    pthread_mutex_unlock(&queue->lock);
    graph->queue = NULL;
}

ferry_status ferry_graph_end(ferry_queue *queue, ferry_graph **graph)
{
    if (graph)
        *graph = NULL;
    REQUIRE_POINTER(queue);
    ferry_graph *recorded = ferry_recording_on(queue);
    if (!recorded)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "ferry_graph_end: this thread is not recording on the queue");
    pthread_mutex_lock(&queue->buffer_lock);
    pthread_mutex_lock(&queue->lock);
    stop_recording(recorded);
    pthread_mutex_unlock(&queue->lock);
    const ferry_status status =
        !graph ? ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_graph_end: graph is NULL")
        : recorded->outdated
            ? ferry_fail(FERRY_ERROR_ARGUMENT, "the graph is of no use: %s", recorded->outdated)
            : ferry_plan_graph(recorded);
    pthread_mutex_unlock(&queue->buffer_lock);
    if (graph && status == FERRY_OK)
        *graph = recorded;
    else
        ferry_graph_destroy(recorded);
    return status;
}

void ferry_graph_destroy(ferry_graph *graph)
{
    ferry_queue *queue = graph ? graph->queue : NULL;
    if (queue) {
        pthread_mutex_lock(&queue->buffer_lock);
        drop_steps(graph, "it has been destroyed");
        leave_queue(graph);
        pthread_mutex_unlock(&queue->buffer_lock);
    }
    free(graph);
}

static ferry_graph *find_dependent(ferry_queue *queue, const void *object)
{
    pthread_mutex_lock(&queue->lock);
    ferry_graph *each = queue->graphs;
    while (each && object && !ferry_list_contains(&each->dependencies, object))
        each = each->next;
    pthread_mutex_unlock(&queue->lock);
    return each;
}

void ferry_outdate_graphs(ferry_queue *queue, const void *object, const char *reason)
{
    pthread_mutex_lock(&queue->buffer_lock);
    for (ferry_graph *each; (each = find_dependent(queue, object));) {
        drop_steps(each, reason);
        if (object)
            continue;
        /* Nobody has the address of one that is still being recorded. */
        const bool is_unknown = each->is_recording;
        leave_queue(each);
        if (is_unknown)
            free(each);
    }
    pthread_mutex_unlock(&queue->buffer_lock);
}

void ferry_abandon_graphs(ferry_queue *queue)
{
    for (ferry_graph *each = queue->graphs; each; each = each->next) {
        each->queue = NULL;
        each->outdated = "this process was forked while another thread was using its queue";
    }
    queue->graphs = NULL;
    queue->recordings = 0;
}
