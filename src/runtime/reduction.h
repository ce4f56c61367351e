/* How a planned reduction uses a workspace, and how its partial results are joined. */
#ifndef FERRY_RUNTIME_REDUCTION_H
#define FERRY_RUNTIME_REDUCTION_H

#include "runtime/request.h"

size_t ferry_partials_bytes(const request *pending);
size_t ferry_staged_bytes(const request *pending);

/* Points the launch at the workspace, where its staged results start at `offset`. Lists those, and
 * gives their number. */
size_t ferry_use_workspace(request *pending, const workspace *space, size_t offset,
                           delivery *deliveries);

/* Turns a launch that stores partial results into the one that joins them. */
void ferry_make_joining(ferry_launch *launch);

/* Queues it, with the queue's workspace. The caller holds the lock, and delivers the results. */
ferry_status ferry_queue_reduction(ferry_queue *queue, request *pending, delivery *deliveries,
                                   size_t *delivery_count);

#endif
