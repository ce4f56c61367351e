/* The dense matrix product: see docs/algorithms.md. */
#ifndef FERRY_GEMM_H
#define FERRY_GEMM_H

#include <ferry/queue.h>
#include <ferry/type.h>

FERRY_BEGIN_C_

/* Queues C = alpha op(A) op(B) + beta C, where op(A) is m by k, op(B) is k by n, and C is m by n.
 * All are row-major in device memory, with rows that start `stride` elements apart. A C that shares
 * an element with A or B is refused. With beta = 0, C is never read; with alpha = 0, A and B are
 * not. */
FERRY_API ferry_status ferry_gemm_f32(ferry_queue *queue, ferry_operation on_a,
                                      ferry_operation on_b, ferry_index m, ferry_index n,
                                      ferry_index k, float alpha, const float *a,
                                      ferry_index a_stride, const float *b, ferry_index b_stride,
                                      float beta, float *c, ferry_index c_stride);
FERRY_API ferry_status ferry_gemm_f64(ferry_queue *queue, ferry_operation on_a,
                                      ferry_operation on_b, ferry_index m, ferry_index n,
                                      ferry_index k, double alpha, const double *a,
                                      ferry_index a_stride, const double *b, ferry_index b_stride,
                                      double beta, double *c, ferry_index c_stride);

FERRY_END_C_

#endif
