/* y = alpha A x + beta y on a device. Plan once, apply many times. */
#ifndef FERRY_SPARSE_SPMV_H
#define FERRY_SPARSE_SPMV_H

#include "matrix/matrix.h"

#include <ferry/queue.h>

typedef struct ferry_spmv_plan ferry_spmv_plan;

/* The strategies' names by index from 0, then NULL. Each is right on every device. */
const char *ferry_spmv_strategy_at(int index);

/* An upper bound on the device memory that a plan takes. */
size_t ferry_spmv_plan_bytes(const ferry_matrix *matrix);

/* Copies the matrix to the queue's device. The strategy "auto" is the best for its class. */
ferry_status ferry_spmv_plan_create(ferry_queue *queue, const ferry_matrix *matrix,
                                    const char *strategy, ferry_spmv_plan **plan);

const char *ferry_spmv_plan_strategy(const ferry_spmv_plan *plan);

/* Queues one product on device vectors, on the plan's queue. With beta = 0, y is never read. */
ferry_status ferry_spmv(ferry_spmv_plan *plan, double alpha, const double *x, double beta,
                        double *y);

/* NULL is ignored. */
void ferry_spmv_plan_destroy(ferry_spmv_plan *plan);

#endif
