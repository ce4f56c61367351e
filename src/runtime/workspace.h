/* The memory in which reductions keep their partial results, and results on their way to the host.
 * A queue has one, and so does a graph. The caller of each function holds the queue's lock. */
#ifndef FERRY_RUNTIME_WORKSPACE_H
#define FERRY_RUNTIME_WORKSPACE_H

#include "runtime/backend.h"

typedef struct {
    ferry_place place;
    size_t bytes;
} workspace_part;

typedef struct {
    workspace_part partials; /* starts with the counter of tickets */
    workspace_part staging;  /* pinned, where the device has that, so that no copy is needed */
    uint64_t tickets_issued;
} workspace;

/* A result that a kernel stores in the staging memory. */
typedef struct {
    void *to;
    size_t offset, bytes;
} delivery;

/* What is to be kept of either part must fit already. */
ferry_status ferry_reserve_workspace(ferry_queue *queue, workspace *space, size_t partial_bytes,
                                     size_t staged_bytes);

/* The queue must be idle. */
void ferry_release_workspace(ferry_queue *queue, workspace *space);

/* Waits as ferry_wait does, and puts each result where it belongs. */
ferry_status ferry_deliver_results(ferry_queue *queue, const workspace *space,
                                   const delivery *deliveries, size_t count);

#endif
