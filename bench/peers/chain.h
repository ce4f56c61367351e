/* y = a y + x, `links` times over, each in a kernel or a loop of its own. */
#ifndef BENCH_PEERS_CHAIN_H
#define BENCH_PEERS_CHAIN_H

#include "passes.h"

FERRY_BEGIN_C_

typedef struct {
    ferry_queue *queue;
    int length, links;
    double a;
    const double *x;
    double *y;
} chain;

/* One parallel region, with a barrier after each loop. */
typedef void chain_runner(const chain *work);
chain_runner IN_EACH_PASS(openmp_chain);

ferry_status cuda_chain_record(const chain *work, void **graph);
ferry_status cuda_chain_replay(const chain *work, void *graph);
/* NULL is ignored. */
void cuda_chain_destroy(void *graph);

FERRY_END_C_

#endif
