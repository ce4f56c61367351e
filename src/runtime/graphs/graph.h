/* The inside of a graph. Its queue's lock guards it while it is being recorded, and afterwards the
 * queue's buffer lock does. */
#ifndef FERRY_RUNTIME_GRAPHS_GRAPH_H
#define FERRY_RUNTIME_GRAPHS_GRAPH_H

#include "runtime/graphs/step.h"

#include <ferry/graph.h>

typedef struct {
    void **items;
    size_t count, room;
} pointer_list;

/* The steps as the backend runs them. */
typedef struct {
    void *native; /* NULL unless the backend has built its graph */
    ferry_launch *launches;
    workspace reducing;
    delivery *deliveries;
    size_t delivery_count;
    bool has_host_results;
} graph_plan;

struct ferry_graph {
    ferry_queue *queue; /* NULL once that is closed */
    ferry_graph *next;  /* of the queue's */
    bool is_recording;
    bool is_users;        /* and not the library's own */
    uint64_t recorder;    /* a thread's number */
    const char *outdated; /* why it can no longer be replayed, or NULL */
    pointer_list steps;
    pointer_list dependencies;
    pointer_list buffers; /* each larger than the one before */
    size_t buffer_bytes;  /* of the last */
    graph_plan plan;
};

static inline graph_step *ferry_step_at(const ferry_graph *graph, size_t place)
{
    return graph->steps.items[place];
}

/* To one of its lists, while it is being recorded. */
ferry_status ferry_append_to_graph(ferry_graph *graph, pointer_list *list, void *item);
bool ferry_list_contains(const pointer_list *list, const void *item);

/* Takes the queue's buffer lock, which also keeps other threads' scans and products from coming
 * between a graph's launches. Fails for a graph that is outdated. */
ferry_status ferry_lock_graph(ferry_graph *graph);

/* Compiles the kernels, and has a backend that replays graphs build its own. */
ferry_status ferry_plan_graph(ferry_graph *graph);

/* Gives the backend the new launches of a step that has replaced another. If that fails, the plan
 * is dropped, for the next replay to make anew. */
void ferry_update_plan(ferry_graph *graph, graph_step *step);

/* Waits for the graph's replays. */
void ferry_drop_plan(ferry_graph *graph);

#endif
