/* The matrix-vector product after its checks, and what the matrix product borrows from it. */
#ifndef FERRY_DENSE_GEMV_H
#define FERRY_DENSE_GEMV_H

#include "dense/operands.h"

/* The factors are a matrix and a vector. Nothing is empty, and alpha is not 0. */
ferry_status ferry_multiply_vector(ferry_queue *queue, dense_product product, bool is_transposed);

/* Finishes a product from `count` parts, each laid out as its result but without gaps. */
ferry_status ferry_add_parts(ferry_queue *queue, dense_product product, const void *parts,
                             ferry_index count);

/* Finishes a product whose sums have no terms. */
ferry_status ferry_scale_result(ferry_queue *queue, dense_product product);

#endif
