/* A graph's life: recording it, and ending it. */
#include "runtime/graphs/recording.h"

#include "runtime/graphs/graph.h"

static ferry_status no_memory(void)
{
    ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a graph");
    return FERRY_ERROR_MEMORY;
}

static ferry_status append(ferry_graph *graph, pointer_list *list, void *item)
{
    pthread_mutex_lock(&graph->queue->lock);
    const size_t room = list->count < list->room ? list->room : 2 * list->room + 8;
    void **items = room > list->room ? realloc(list->items, room * sizeof *items) : list->items;
    if (items) {
        items[list->count] = item;
        *list = (pointer_list){items, list->count + 1, room};
    }
    pthread_mutex_unlock(&graph->queue->lock);
    return items ? FERRY_OK : no_memory();
}

static void clear(pointer_list *list)
{
    free(list->items);
    *list = (pointer_list){0};
}

static bool contains(const pointer_list *list, const void *item)
{
    for (size_t k = 0; k < list->count; k++) {
        if (list->items[k] == item)
            return true;
    }
    return false;
}

ferry_graph *ferry_find_recording(ferry_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    ferry_graph *each = queue->graphs;
    while (each && !(each->is_recording && pthread_equal(each->recorder, pthread_self())))
        each = each->next;
    pthread_mutex_unlock(&queue->lock);
    return each;
}

ferry_status ferry_refuse_recording_(ferry_queue *queue, const char *call)
{
    if (!ferry_recording_on(queue))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "%s cannot be replayed, so it must come before ferry_graph_begin or after "
                      "ferry_graph_end",
                      call);
}

static ferry_status begin(ferry_queue *queue, bool holds_memory)
{
    if (ferry_recording_on(queue))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "ferry_graph_begin: this thread is already recording on the queue");
    ferry_graph *made = malloc(sizeof *made);
    if (!made)
        return no_memory();
    pthread_mutex_lock(&queue->lock);
    *made = (ferry_graph){.queue = queue,
                          .next = queue->graphs,
                          .is_recording = true,
                          .holds_memory = holds_memory,
                          .recorder = pthread_self()};
    queue->graphs = made;
    __atomic_add_fetch(&queue->recordings, 1, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&queue->lock);
    return FERRY_OK;
}

ferry_status ferry_graph_begin(ferry_queue *queue)
{
    REQUIRE_POINTER(queue);
    return begin(queue, true);
}

ferry_status ferry_begin_own_graph(ferry_queue *queue)
{
    return begin(queue, false);
}

ferry_status ferry_record_launch(ferry_graph *graph, const request *checked)
{
    const launch_facts *facts = &checked->facts;
    ferry_launch grid = {.kernel = facts->kernel};
    FERRY_TRY(ferry_plan_grid(facts->device, facts->shape, checked->results, &grid));
    graph_step *step;
    FERRY_TRY(ferry_make_step(checked, graph->holds_memory, &step));
    const ferry_status status = append(graph, &graph->steps, step);
    if (status != FERRY_OK)
        ferry_destroy_step(step);
    return status;
}

ferry_status ferry_find_graph_buffer(ferry_graph *graph, size_t bytes, void **buffer)
{
    if (bytes > graph->buffer_bytes) {
        void *larger;
        FERRY_TRY(ferry_allocate(graph->queue, &larger, 1, bytes));
        if (append(graph, &graph->buffers, larger) != FERRY_OK) {
            ferry_free(graph->queue, larger);
            return no_memory();
        }
        graph->buffer_bytes = bytes;
    }
    *buffer = graph->buffers.items[graph->buffers.count - 1];
    return FERRY_OK;
}

ferry_status ferry_depend_on(ferry_queue *queue, const void *object)
{
    ferry_graph *graph = ferry_recording_on(queue);
    if (!graph || contains(&graph->dependencies, object))
        return FERRY_OK;
    return append(graph, &graph->dependencies, (void *)object);
}

/* The caller holds the queue's buffer lock. */
static void empty(ferry_graph *graph)
{
    ferry_drop_plan(graph);
    for (size_t k = 0; k < graph->steps.count; k++)
        ferry_destroy_step(ferry_step_at(graph, k));
    for (size_t k = 0; k < graph->buffers.count; k++)
        ferry_free(graph->queue, graph->buffers.items[k]);
    graph->buffer_bytes = 0;
    clear(&graph->steps);
    clear(&graph->buffers);
    clear(&graph->dependencies);
}

static void stop_recording(ferry_graph *graph)
{
    __atomic_sub_fetch(&graph->queue->recordings, graph->is_recording, __ATOMIC_RELAXED);
    graph->is_recording = false;
}

static void leave_queue(ferry_graph *graph)
{
    ferry_queue *queue = graph->queue;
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
    pthread_mutex_lock(&queue->lock);
    stop_recording(recorded);
    pthread_mutex_unlock(&queue->lock);
    const ferry_status status =
        !graph ? ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_graph_end: graph is NULL")
        : recorded->outdated
            ? ferry_fail(FERRY_ERROR_ARGUMENT, "the graph is of no use: %s", recorded->outdated)
            : ferry_plan_graph(recorded);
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
        empty(graph);
        leave_queue(graph);
        pthread_mutex_unlock(&queue->buffer_lock);
    }
    free(graph);
}

static ferry_graph *find_dependent(ferry_queue *queue, const void *object)
{
    pthread_mutex_lock(&queue->lock);
    ferry_graph *each = queue->graphs;
    while (each && object && !contains(&each->dependencies, object))
        each = each->next;
    pthread_mutex_unlock(&queue->lock);
    return each;
}

void ferry_outdate_graphs(ferry_queue *queue, const void *object, const char *reason)
{
    pthread_mutex_lock(&queue->buffer_lock);
    for (ferry_graph *each; (each = find_dependent(queue, object));) {
        empty(each);
        each->outdated = reason;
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
