#include "dense/operands.h"

#include "runtime/allocations.h"
#include "runtime/overlap.h"
#include "runtime/queue.h"

#include <inttypes.h>

/* The bytes of an operand: no rows if the product does not use it. */
typedef struct {
    const void *start;
    ferry_index rows, row_bytes, stride_bytes;
} footprint;

ferry_status ferry_check_operation(ferry_operation operation)
{
    if ((unsigned)operation > FERRY_CONJUGATE_TRANSPOSE)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%d is not an operation", (int)operation);
    return FERRY_OK;
}

static ferry_status check_operand(const ferry_queue *queue, dense_operand matrix, ferry_type type,
                                  bool is_used, footprint *stored)
{
    if (matrix.stride < matrix.columns)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the %s has rows of %" PRId64 " elements, but a stride of %" PRId64,
                          matrix.role, matrix.columns, matrix.stride);
    if (!is_used || matrix.rows == 0 || matrix.columns == 0)
        return FERRY_OK;
    ferry_index each = (ferry_index)ferry_type_bytes(type), bytes;
    if (__builtin_mul_overflow(matrix.rows - 1, matrix.stride, &bytes) ||
        __builtin_add_overflow(bytes, matrix.columns, &bytes) ||
        __builtin_mul_overflow(bytes, each, &bytes))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the size of the %s overflows", matrix.role);
    *stored = (footprint){matrix.data, matrix.rows, matrix.columns * each,
                          matrix.rows > 1 ? matrix.stride * each : 0};
    return ferry_require_reachable(queue->device, matrix.role, matrix.data, (size_t)bytes);
}

static strided_bytes bytes_of(const footprint *matrix)
{
    return (strided_bytes){matrix->start, matrix->row_bytes, 1, &matrix->rows,
                           &matrix->stride_bytes};
}

static bool overlap(const footprint *a, const footprint *b)
{
    return a->rows && b->rows && ferry_share_bytes(bytes_of(a), bytes_of(b), INT64_MAX);
}

ferry_status ferry_check_operands(const ferry_queue *queue, const dense_product *product)
{
    bool multiplies = product->alpha != 0;
    footprint left = {0}, right = {0}, result = {0};
    FERRY_TRY(check_operand(queue, product->left, product->type, multiplies, &left));
    FERRY_TRY(check_operand(queue, product->right, product->type, multiplies, &right));
    FERRY_TRY(check_operand(queue, product->result, product->type, true, &result));
    const dense_operand *shared = overlap(&result, &left)    ? &product->left
                                  : overlap(&result, &right) ? &product->right
                                                             : NULL;
    if (shared)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the %s overlaps the %s", product->result.role,
                          shared->role);
    return FERRY_OK;
}

ferry_status ferry_borrow_parts(ferry_queue *queue, const dense_product *product, ferry_index count,
                                dense_product *parts)
{
    ferry_index rows = product->result.rows, columns = product->result.columns;
    void *buffer;
    FERRY_TRY(ferry_borrow_buffer(
        queue, (size_t)(count * rows * columns) * ferry_type_bytes(product->type), &buffer));
    *parts = *product;
    parts->alpha = 1;
    parts->beta = 0;
    parts->result = (dense_operand){"parts", buffer, rows, columns, columns};
    return FERRY_OK;
}
