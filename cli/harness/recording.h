#ifndef CLI_HARNESS_RECORDING_H
#define CLI_HARNESS_RECORDING_H

#include <ferry/graph.h>

/* Records what `work` gives the queue. The recording ends even if the work fails, and the caller
 * destroys the graph either way. */
static inline ferry_status record_graph(ferry_queue *queue, ferry_status (*work)(void *state),
                                        void *state, ferry_graph **graph)
{
    FERRY_TRY(ferry_graph_begin(queue));
    const ferry_status recorded = work(state);
    const ferry_status ended = ferry_graph_end(queue, graph);
    return recorded != FERRY_OK ? recorded : ended;
}

#endif
