/* One checked copy, or two at once. */
#ifndef CLI_COPIES_TRANSFER_H
#define CLI_COPIES_TRANSFER_H

#include "harness/trial.h"

typedef struct {
    ferry_queue *queue;
    ferry_space space;
    uint64_t *words;
} copy_end;

typedef struct {
    copy_end from, to;
} copy_leg;

/* The first leg's device end is timed. A second leg has a queue of its own. */
typedef struct {
    ferry_queue *queue, *second_queue;
    copy_leg legs[2];
    int leg_count;
    ferry_index count; /* of words in each */
} transfer;

/* The device's end is on `queue`, and the other in `host`, a space of the host's. */
transfer plan_transfer(ferry_queue *queue, ferry_space host, bool to_device, size_t bytes);
transfer plan_both_ways(ferry_queue *queue, ferry_space host, size_t bytes);
transfer plan_between(ferry_queue *from, ferry_queue *to, size_t bytes);

void free_transfer(transfer *t);

extern const trial_steps transfer_steps;

#endif
