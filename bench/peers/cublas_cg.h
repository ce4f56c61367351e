/* Conjugate gradients from cuBLAS and a product of cuSPARSE's, in doubles. */
#ifndef BENCH_PEERS_CUBLAS_CG_H
#define BENCH_PEERS_CUBLAS_CG_H

#include "spmv_peer.h"

FERRY_BEGIN_C_

enum { PEER_CG_SCALARS = 5 };

/* The arrays are on the device. */
typedef struct {
    ferry_queue *queue;
    int rows;
    const double *b;
    double *x, *r, *p, *q, *scalars;
} peer_cg;

/* Queues so many iterations from x = 0. `product` has been prepared for q = A p. The scalars stay
 * on the device and nothing tests for convergence, so the host never waits. */
ferry_status cublas_cg(const peer_cg *on, const spmv_peer *product, void *product_state,
                       int iterations);

FERRY_END_C_

#endif
