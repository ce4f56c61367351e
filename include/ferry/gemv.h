/* The dense matrix-vector product: see docs/algorithms.md. */
#ifndef FERRY_GEMV_H
#define FERRY_GEMV_H

#include <ferry/queue.h>
#include <ferry/type.h>

FERRY_BEGIN_C_

/* Queues y = alpha op(A) x + beta y, where A itself is m by n and row-major, with rows that start
 * `a_stride` elements apart. A vector's elements are a positive stride apart. All are in device
 * memory, and a y that shares an element with A or x is refused. With beta = 0, y is never read;
 * with alpha = 0, A and x are not. */
FERRY_API ferry_status ferry_gemv_f32(ferry_queue *queue, ferry_operation on_a, ferry_index m,
                                      ferry_index n, float alpha, const float *a,
                                      ferry_index a_stride, const float *x, ferry_index x_stride,
                                      float beta, float *y, ferry_index y_stride);
FERRY_API ferry_status ferry_gemv_f64(ferry_queue *queue, ferry_operation on_a, ferry_index m,
                                      ferry_index n, double alpha, const double *a,
                                      ferry_index a_stride, const double *x, ferry_index x_stride,
                                      double beta, double *y, ferry_index y_stride);

FERRY_END_C_

#endif
