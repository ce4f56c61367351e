/* The matrices and vectors that a dense product is given. */
#ifndef FERRY_DENSE_OPERANDS_H
#define FERRY_DENSE_OPERANDS_H

#include <ferry/queue.h>
#include <ferry/type.h>

/* A matrix as it is stored. A vector is one column. */
typedef struct {
    const char *role;
    const void *data;
    ferry_index rows, columns, stride;
} dense_operand;

/* result = alpha left right + beta result, where either factor may be transposed. */
typedef struct {
    ferry_type type;
    double alpha, beta;
    dense_operand left, right, result;
} dense_product;

ferry_status ferry_check_operation(ferry_operation operation);

/* No size may be negative. With alpha = 0, the factors need not exist. */
ferry_status ferry_check_operands(const ferry_queue *queue, const dense_product *product);

/* Borrows the queue's buffer for `count` parts of a product, each as large as its result. `parts`
 * is the plain product of the same factors, and its result is the first of them. */
ferry_status ferry_borrow_parts(ferry_queue *queue, const dense_product *product, ferry_index count,
                                dense_product *parts);

/* Whether each row is whole runs of 16 bytes, which a GPU moves at once. */
static inline bool is_in_runs(dense_operand matrix, ferry_type type)
{
    size_t counts = (size_t)matrix.columns | (size_t)matrix.stride;
    return ((uintptr_t)matrix.data | counts * ferry_type_bytes(type)) % 16 == 0;
}

/* For kernels whose last parameters are alpha, the two factors, beta and the result. */
#define LAUNCH_PRODUCT(kernel, product, ...)                                        \
    ((product)->type == FERRY_F32                                                   \
         ? kernel##_f32(__VA_ARGS__, (float)(product)->alpha, (product)->left.data, \
                        (product)->right.data, (float)(product)->beta,              \
                        (float *)(product)->result.data)                            \
         : kernel##_f64(__VA_ARGS__, (product)->alpha, (product)->left.data,        \
                        (product)->right.data, (product)->beta, (double *)(product)->result.data))

#endif
