/* What the rest of the library must know of graphs. */
#ifndef FERRY_RUNTIME_GRAPHS_RECORDING_H
#define FERRY_RUNTIME_GRAPHS_RECORDING_H

#include "mpi_hooks.h"
#include "runtime/request.h"

#include <ferry/graph.h>

ferry_graph *ferry_find_recording(ferry_queue *queue);

/* The graph that the calling thread is recording there, or NULL. */
static inline ferry_graph *ferry_recording_on(ferry_queue *queue)
{
    return __atomic_load_n(&queue->recordings, __ATOMIC_RELAXED) ? ferry_find_recording(queue)
                                                                 : NULL;
}

/* Fails if it is. `call` is what cannot be recorded. */
ferry_status ferry_refuse_recording(ferry_queue *queue, const char *call);

/* Whether the backend replays graphs itself. Profilers and autotuning want each launch alone. */
bool ferry_replays_natively(const ferry_queue *queue);

/* As ferry_graph_begin, for a graph that the library keeps between calls. It leaves the user free
 * to free what it points to, so each call must set those pointers before it replays. */
ferry_status ferry_begin_own_graph(ferry_queue *queue);

ferry_status ferry_record_launch(ferry_graph *graph, const request *checked);

/* Notes that what is being recorded, if anything, holds only while the object stays as it is. */
ferry_status ferry_depend_on(ferry_queue *queue, const void *object);

/* Empties the graphs that depend on the object, so that a replay gives the reason, which must last.
 * NULL stands for the queue itself, which is about to close. */
void ferry_outdate_graphs(ferry_queue *queue, const void *object, const char *reason);

/* The same in a forked child, for graphs that may be half changed. */
void ferry_abandon_graphs(ferry_queue *queue);

#endif
