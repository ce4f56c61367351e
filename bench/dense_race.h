/* Times one size of a dense product beside a peer's, in both types and each transposition. */
#ifndef BENCH_DENSE_RACE_H
#define BENCH_DENSE_RACE_H

#include "peers/dense_call.h"

#include <ferry/ferry.h>

typedef ferry_status dense_runner(ferry_queue *queue, const dense_call *call);

typedef struct {
    dense_runner *ours, *theirs;
    const char *peer;
} dense_rivals;

/* With n = 1 this is gemv, and m by k is A as it is stored. A list ends with m = 0. */
typedef struct {
    int m, n, k;
    double target; /* or 0 */
} dense_size;

ferry_status race_dense_sizes(ferry_queue *queue, dense_rivals rivals, const dense_size *sizes);

#endif
