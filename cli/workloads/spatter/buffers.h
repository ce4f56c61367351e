/* The device memory of one plan. */
#ifndef CLI_SPATTER_BUFFERS_H
#define CLI_SPATTER_BUFFERS_H

#include "plan.h"

typedef struct {
    const spatter_plan *plan;
    ferry_queue *queue;
    int64_t *patterns[SPATTER_NO_ROLE + 1]; /* by role; NULL if the kernel does not use it */
    uint64_t *source, *destination, *sums;
} spatter_buffers;

/* `b` holds its plan and queue, and needs spatter_free_buffers() even after a failure. */
ferry_status spatter_make_buffers(spatter_buffers *b);
void spatter_free_buffers(spatter_buffers *b);

/* Spoils the destination and the sums. */
ferry_status spatter_poison(const spatter_buffers *b);

/* Queues one run of the plan. */
ferry_status spatter_launch(const spatter_buffers *b);

#endif
