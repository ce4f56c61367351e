#ifndef FERRY_SPARSE_DIAGONAL_H
#define FERRY_SPARSE_DIAGONAL_H

#include "sparse/plan.h"

/* Queues writing the diagonal of a plan of f32 or f64 to device memory, an element for each row. */
ferry_status ferry_plan_diagonal(const ferry_spmv_plan *plan, double *diagonal);

#endif
