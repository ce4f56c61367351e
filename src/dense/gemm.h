/* The matrix product after its checks. */
#ifndef FERRY_DENSE_GEMM_H
#define FERRY_DENSE_GEMM_H

#include "dense/gemm_plan.h"
#include "dense/operands.h"

typedef struct {
    ferry_operation on_a, on_b;
    ferry_index m, n, k;
    dense_product product;
} gemm_call;

/* Nothing is empty, and alpha is not 0. */
ferry_status ferry_multiply_matrices(ferry_queue *queue, const gemm_call *call, gemm_plan plan);

#endif
