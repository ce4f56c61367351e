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

typedef struct {
    spmv_factors factors;
    ferry_index vectors;
    const char *x;
    char *y;
    block_strides in_x, in_y;
} block_operands;

/* How many vectors to multiply at a time. Those stored by columns are packed into rows, which pays
 * only where it saves reading several entries for each element that it moves. */
static int32_t vectors_at_a_time(const ferry_spmv_plan *plan, const block_operands *block)
{
    enum { PACKED_VECTORS = 8, LEAST_PACKED_VECTORS = 4, LEAST_ENTRIES_PER_ELEMENT = 2 };
    const device_csr *a = &plan->matrix;
    if (!plan->strategy->multiply_vectors)
        return 1;
    if (block->in_x.across == 1 && block->in_y.across == 1)
        return (int32_t)lesser(block->vectors, MAX_VECTORS);
    return block->vectors < LEAST_PACKED_VECTORS ||
                   a->entries < LEAST_ENTRIES_PER_ELEMENT * (a->rows + a->cols)
               ? 1
               : (int32_t)lesser(block->vectors, PACKED_VECTORS);
}

/* What a run of vectors needs. x or y is NULL where the block's own will do. */
typedef struct {
    void *x, *y, *room;
} temporaries;

static temporaries carve_temporaries(carving *from, const ferry_spmv_plan *plan,
                                     const block_operands *block, int32_t width)
{
    const device_csr *a = &plan->matrix;
    const size_t each = ferry_type_bytes(a->type);
    temporaries made = {0};
    if ((width == 1 ? block->in_x.down : block->in_x.across) != 1)
        made.x = ferry_carve(from, a->cols * width, each);
    if ((width == 1 ? block->in_y.down : block->in_y.across) != 1)
        made.y = ferry_carve(from, a->rows * width, each);
    if (width > 1)
        made.room = ferry_carve(from, plan->strategy->room_for_vectors(plan, width), each);
    return made;
}

static ferry_status copy_vectors(const ferry_spmv_plan *plan, ferry_shape all, const void *from,
                                 block_strides in_from, void *to, block_strides in_to)
{
    const ferry_type type = plan->matrix.type;
    const int32_t parts = ferry_is_complex(type) ? 2 : 1;
    return type == FERRY_F32 || type == FERRY_C32
               ? ferry_spmm_pack_floats(plan->queue, all, parts, from, in_from, to, in_to)
               : ferry_spmm_pack_doubles(plan->queue, all, parts, from, in_from, to, in_to);
}

static ferry_status multiply_run(const ferry_spmv_plan *plan, const block_operands *run,
                                 int32_t width, temporaries with)
{
    const ferry_shape of_x = ferry_range(plan->matrix.cols, run->vectors),
                      of_y = ferry_range(plan->matrix.rows, run->vectors);
    const block_strides packed = {run->vectors, 1};
    if (with.x)
        FERRY_TRY(copy_vectors(plan, of_x, run->x, run->in_x, with.x, packed));
    if (with.y && (run->factors.beta.re != 0 || run->factors.beta.im != 0))
        FERRY_TRY(copy_vectors(plan, of_y, run->y, run->in_y, with.y, packed));
    const spmm_operands rows = {run->factors,
                                (int32_t)run->vectors,
                                with.x ? with.x : run->x,
                                with.y ? with.y : run->y,
                                with.x ? packed.down : run->in_x.down,
                                with.y ? packed.down : run->in_y.down,
                                with.room};
    const spmv_operands one = {rows.factors, rows.x, rows.y, NULL};
    FERRY_TRY(width > 1 ? plan->strategy->multiply_vectors(plan, &rows)
                        : ferry_spmv_run_phases(plan, FERRY_SPMV_WHOLE, &one));
    return with.y ? copy_vectors(plan, of_y, with.y, packed, run->y, run->in_y) : FERRY_OK;
}

/* Borrowing the buffer, even an empty one, also keeps other threads' products out. */
static ferry_status multiply_in_runs(const ferry_spmv_plan *plan, const block_operands *block)
{
    const ferry_index each = (ferry_index)ferry_type_bytes(plan->matrix.type);
    const int32_t width = vectors_at_a_time(plan, block);
    carving buffer = {0};
    carve_temporaries(&buffer, plan, block, width);
    FERRY_TRY(ferry_borrow_carving(plan->queue, "ferry_spmm", &buffer));
    const temporaries with = carve_temporaries(&buffer, plan, block, width);
    ferry_status status = FERRY_OK;
    for (ferry_index first = 0; first < block->vectors && status == FERRY_OK; first += width) {
        block_operands run = *block;
        run.vectors = lesser(width, block->vectors - first);
        run.x += first * block->in_x.across * each;
        run.y += first * block->in_y.across * each;
        status = multiply_run(plan, &run, width, with);
    }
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

    const block_operands block = {
        {alpha, beta},
        vectors,
        x,
        y,
        by_rows ? (block_strides){x_stride, 1} : (block_strides){1, x_stride},
        by_rows ? (block_strides){y_stride, 1} : (block_strides){1, y_stride}};
    return multiply_in_runs(plan, &block);
}
