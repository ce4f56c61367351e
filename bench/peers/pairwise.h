/* Pairwise forces as one would tune them by hand, each in several shapes. */
#ifndef BENCH_PEERS_PAIRWISE_H
#define BENCH_PEERS_PAIRWISE_H

#include "../pairwise_problem.h"

#include <ferry/ferry.h>

FERRY_BEGIN_C_

typedef struct {
    const char *name; /* NULL ends a list */
    ferry_status (*run)(ferry_queue *queue, const pairwise_problem *problem);
} pairwise_peer;

/* For the widest instruction set that this processor has. */
const pairwise_peer *openmp_pairwise_peers(void);
const pairwise_peer *cuda_pairwise_peers(void);

FERRY_END_C_

#endif
