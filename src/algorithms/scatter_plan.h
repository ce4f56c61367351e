/* The inside of a scatter plan: the terms of each target, as segments of a permutation. */
#ifndef FERRY_ALGORITHMS_SCATTER_PLAN_H
#define FERRY_ALGORITHMS_SCATTER_PLAN_H

#include <ferry/gather.h>

struct ferry_scatter_plan {
    ferry_queue *queue;
    ferry_index count, limit;
    ferry_index sums, longest; /* the distinct indices, and the most terms of one */
    int32_t *targets;          /* those indices, ascending */
    int target_bytes;
    int32_t *offsets, *sources; /* of position_bytes(count) */
};

/* Sets out[s] to the sum of the terms of targets[s]. The arrays have been checked. */
ferry_status ferry_sum_by_target(const ferry_scatter_plan *plan, ferry_type type, const void *in,
                                 void *out);

#endif
