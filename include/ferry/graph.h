/* A graph is work that is recorded once, and replayed with one call: see docs/graphs.md. */
#ifndef FERRY_GRAPH_H
#define FERRY_GRAPH_H

#include <ferry/queue.h>

FERRY_BEGIN_C_

typedef struct ferry_graph ferry_graph;

/* From here on, the launches, fills and device copies that this thread gives the queue are checked
 * and recorded, and do not run. A call that would have to wait for them is refused. */
FERRY_API ferry_status ferry_graph_begin(ferry_queue *queue);

/* Ends the recording, whatever the status. A failure stores NULL. */
FERRY_API ferry_status ferry_graph_end(ferry_queue *queue, ferry_graph **graph);

/* Queues the work on the queue that recorded it. If it has results on the host, this waits, stores
 * them where the recorded calls would have, and reports failures as ferry_wait does. */
FERRY_API ferry_status ferry_graph_replay(ferry_graph *graph);

/* For later replays, gives the parameter the host's `*value` in each launch that has this label, or
 * a kernel of this name: `ferry_graph_set(graph, "advance", "dt", &dt, sizeof dt)`. */
FERRY_API ferry_status ferry_graph_set(ferry_graph *graph, const char *launch,
                                       const char *parameter, const void *value, size_t bytes);

/* Until then, ferry_free refuses the memory that the graph uses. Replays that have been queued
 * still run. NULL is ignored. */
FERRY_API void ferry_graph_destroy(ferry_graph *graph);

FERRY_END_C_

#endif
