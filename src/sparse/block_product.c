/* Y = alpha A X + beta Y, for a block of several vectors. */
#include "algorithms/arrays.h"
#include "runtime/allocations.h"
#include "runtime/graphs/recording.h"
#include "runtime/overlap.h"
#include "runtime/rehearsal.h"
#include "runtime/types.h"
#include "sparse/packing_kernels.h"
#include "sparse/product.h"

#include <inttypes.h>

/* A block as it is stored. Its lines are rows or columns, and all else counts elements. */
typedef struct {
    const char *name;
    const void *start;
    ferry_index lines, length, stride;
} stored_block;

static ferry_status check_stride(const stored_block *block, ferry_storage_order order)
{
    if (block->stride >= block->length)
        return FERRY_OK;
    return ferry_fail(
        FERRY_ERROR_ARGUMENT, "the %s has %s of %" PRId64 " elements, but a stride of %" PRId64,
        block->name, order == FERRY_ROW_MAJOR ? "rows" : "columns", block->length, block->stride);
}

/* The block is not empty. */
static ferry_status check_reachable(const ferry_spmv_plan *plan, const stored_block *block)
{
    ferry_index bytes;
    if (__builtin_mul_overflow(block->lines - 1, block->stride, &bytes) ||
        __builtin_add_overflow(bytes, block->length, &bytes) ||
        __builtin_mul_overflow(bytes, ferry_type_bytes(plan->matrix.type), &bytes))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the size of the %s overflows", block->name);
    return ferry_require_reachable(plan->queue->device, block->name, block->start, (size_t)bytes);
}

static ferry_status require_apart(const stored_block *x, const stored_block *y, ferry_type type)
{
    const ferry_index each = (ferry_index)ferry_type_bytes(type);
    const ferry_index x_stride = x->lines > 1 ? x->stride * each : 0,
                      y_stride = y->lines > 1 ? y->stride * each : 0;
    if (ferry_share_bytes((strided_bytes){x->start, x->length * each, 1, &x->lines, &x_stride},
                          (strided_bytes){y->start, y->length * each, 1, &y->lines, &y_stride},
                          INT64_MAX))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the blocks X and Y overlap");
    return FERRY_OK;
}

static ferry_status copy_vector(const ferry_spmv_plan *plan, ferry_index count, const void *from,
                                ferry_index from_stride, void *to, ferry_index to_stride)
{
    const ferry_type type = plan->matrix.type;
    const int32_t parts = ferry_is_complex(type) ? 2 : 1;
    return type == FERRY_F32 || type == FERRY_C32
               ? ferry_spmm_pack_floats(plan->queue, ferry_range(count), parts, from, from_stride,
                                        to, to_stride)
               : ferry_spmm_pack_doubles(plan->queue, ferry_range(count), parts, from, from_stride,
                                         to, to_stride);
}

/* Room for one vector of each block, or NULL where the block's own are contiguous. */
typedef struct {
    void *x, *y;
} packed_vectors;

static ferry_status multiply_vector(const ferry_spmv_plan *plan, const spmm_operands *block,
                                    ferry_index vector, packed_vectors packed)
{
    const ferry_index rows = plan->matrix.rows,
                      each = (ferry_index)ferry_type_bytes(plan->matrix.type);
    const void *x = (const char *)block->x + vector * block->x_across * each;
    void *y = (char *)block->y + vector * block->y_across * each;
    if (packed.x)
        FERRY_TRY(copy_vector(plan, plan->matrix.cols, x, block->x_down, packed.x, 1));
    if (packed.y && (block->factors.beta.re != 0 || block->factors.beta.im != 0))
        FERRY_TRY(copy_vector(plan, rows, y, block->y_down, packed.y, 1));
    const spmv_operands one = {block->factors, packed.x ? packed.x : x, packed.y ? packed.y : y};
    FERRY_TRY(ferry_spmv_run_phases(plan, FERRY_SPMV_WHOLE, &one));
    return packed.y ? copy_vector(plan, rows, packed.y, 1, y, block->y_down) : FERRY_OK;
}

static packed_vectors carve_vectors(carving *from, const device_csr *a, const spmm_operands *block)
{
    const size_t each = ferry_type_bytes(a->type);
    void *x = block->x_down == 1 ? NULL : ferry_carve(from, a->cols, each);
    return (packed_vectors){x, block->y_down == 1 ? NULL : ferry_carve(from, a->rows, each)};
}

/* Borrowing the buffer, even an empty one, also keeps other threads' products out. */
static ferry_status multiply_one_by_one(const ferry_spmv_plan *plan, const spmm_operands *block)
{
    carving room = {0};
    carve_vectors(&room, &plan->matrix, block);
    FERRY_TRY(ferry_borrow_carving(plan->queue, "ferry_spmm", &room));
    const packed_vectors packed = carve_vectors(&room, &plan->matrix, block);
    ferry_status status = FERRY_OK;
    for (ferry_index vector = 0; vector < block->vectors && status == FERRY_OK; vector++)
        status = multiply_vector(plan, block, vector, packed);
    ferry_return_buffer(plan->queue);
    return status;
}

ferry_status ferry_spmm(ferry_spmv_plan *plan, ferry_storage_order order, ferry_index vectors,
                        ferry_c64 alpha, const void *x, ferry_index x_stride, ferry_c64 beta,
                        void *y, ferry_index y_stride)
{
    REQUIRE_POINTER(plan);
    if ((unsigned)order > FERRY_COLUMN_MAJOR)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "ferry_spmm: %d is not a storage order",
                          (int)order);
    FERRY_TRY(ferry_check_count(plan->queue, __func__, "vectors", vectors));
    if (ferry_stand_in_for(plan->queue)) {
        ferry_spmv_plan rehearsed = *plan;
        rehearsed.queue = ferry_stand_in_for(plan->queue);
        return ferry_spmm(&rehearsed, order, vectors, alpha, x, x_stride, beta, y, y_stride);
    }
    const device_csr *a = &plan->matrix;
    const bool by_rows = order == FERRY_ROW_MAJOR;
    const stored_block of_x = {"block X", x, by_rows ? a->cols : vectors,
                               by_rows ? vectors : a->cols, x_stride};
    const stored_block of_y = {"block Y", y, by_rows ? a->rows : vectors,
                               by_rows ? vectors : a->rows, y_stride};
    FERRY_TRY(check_stride(&of_x, order));
    FERRY_TRY(check_stride(&of_y, order));
    if (a->rows == 0 || vectors == 0)
        return FERRY_OK;
    FERRY_TRY(check_reachable(plan, &of_y));
    if (!ferry_is_complex(a->type))
        alpha.im = beta.im = 0;
    if (a->entries == 0 || (alpha.re == 0 && alpha.im == 0))
        return ferry_spmv_scale(plan, beta, y, of_y.lines, of_y.length, y_stride);
    FERRY_TRY(check_reachable(plan, &of_x));
    FERRY_TRY(require_apart(&of_x, &of_y, a->type));
    FERRY_TRY(ferry_depend_on(plan->queue, plan));

    const spmm_operands block = {{alpha, beta},
                                 vectors,
                                 x,
                                 y,
                                 .x_down = by_rows ? x_stride : 1,
                                 .x_across = by_rows ? 1 : x_stride,
                                 .y_down = by_rows ? y_stride : 1,
                                 .y_across = by_rows ? 1 : y_stride};
    return vectors > 1 && plan->strategy->multiply_vectors
               ? plan->strategy->multiply_vectors(plan, &block)
               : multiply_one_by_one(plan, &block);
}
