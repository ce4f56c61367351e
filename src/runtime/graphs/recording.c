#include "runtime/graphs/recording.h"

#include "runtime/graphs/graph.h"
#include "runtime/rehearsal.h"

static ferry_status no_memory(void)
{
    ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a graph");
    return FERRY_ERROR_MEMORY;
}

ferry_status ferry_append_to_graph(ferry_graph *graph, pointer_list *list, void *item)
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

bool ferry_list_contains(const pointer_list *list, const void *item)
{
    for (size_t k = 0; k < list->count; k++) {
        if (list->items[k] == item)
            return true;
    }
    return false;
}

/* A new thread may get the pthread_t of one that ended while it was recording. */
static uint64_t this_thread(void)
{
    static uint64_t threads;
    static _Thread_local uint64_t number;
    if (number == 0)
        number = __atomic_add_fetch(&threads, 1, __ATOMIC_RELAXED);
    return number;
}

ferry_graph *ferry_find_recording(ferry_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    ferry_graph *each = queue->graphs;
    while (each && !(each->is_recording && each->recorder == this_thread()))
        each = each->next;
    pthread_mutex_unlock(&queue->lock);
    return each;
}

ferry_status ferry_refuse_recording(ferry_queue *queue, const char *call)
{
    if (!ferry_recording_on(queue))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "%s cannot be replayed, so it must come before ferry_graph_begin or after "
                      "ferry_graph_end",
                      call);
}

ferry_status ferry_require_real_run_(ferry_queue *queue, const char *call)
{
    if (ferry_stand_in_for(queue))
        return ferry_refuse_stand_in(ferry_stand_in_for(queue), call);
    return ferry_refuse_recording(queue, call);
}

ferry_status ferry_refuse_exchange_(ferry_queue *queue, const char *call)
{
    ferry_graph *graph = ferry_recording_on(queue);
    if (graph) {
        pthread_mutex_lock(&queue->lock);
        graph->outdated = "an exchange between ranks cannot be replayed, and is missing from it";
        pthread_mutex_unlock(&queue->lock);
    }
    return ferry_require_real_run_(queue, call);
}

static ferry_status begin(ferry_queue *queue, bool is_users)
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
                          .is_users = is_users,
                          .recorder = this_thread()};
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
    FERRY_TRY(ferry_make_step(checked, graph->is_users, &step));
    const ferry_status status = ferry_append_to_graph(graph, &graph->steps, step);
    if (status != FERRY_OK)
        ferry_destroy_step(step);
    return status;
}

ferry_status ferry_depend_on(ferry_queue *queue, const void *object)
{
    ferry_graph *graph = ferry_recording_on(queue);
    if (!graph)
        return FERRY_OK;
    pthread_mutex_lock(&queue->lock);
    const bool is_known = ferry_list_contains(&graph->dependencies, object);
    pthread_mutex_unlock(&queue->lock);
    return is_known ? FERRY_OK : ferry_append_to_graph(graph, &graph->dependencies, (void *)object);
}
