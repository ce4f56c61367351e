/* One inclusive scan: what it runs, costs and must give. */
#ifndef CLI_SCAN_PROBLEM_H
#define CLI_SCAN_PROBLEM_H

#include "harness/measure.h"
#include <ferry/matrix.h>

typedef struct {
    ferry_type type;
    bool by_teams; /* a team for each row, or else the whole device for the only one */
    ferry_index rows, size;
    int team_size;
    const void *given; /* the input in host memory, or NULL for a random one */

    ferry_queue *queue;
    void *in, *out;
} scan_problem;

memory_need scan_memory_need(const scan_problem *problem);

/* The problem needs scan_free_arrays() even after a failure. */
trial scan_trial(scan_problem *problem, ferry_queue *queue);
void scan_free_arrays(scan_problem *problem);

#endif
