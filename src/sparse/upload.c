#include "sparse/upload.h"

#include "mpi_hooks.h"
#include "runtime/allocations.h"
#include "runtime/graphs/recording.h"
#include "runtime/queue.h"
#include "runtime/types.h"
#include "sparse/upload_kernels.h"

#include <inttypes.h>
#include <string.h>

ferry_status ferry_check_csr_sizes(const ferry_csr *given)
{
    if (given->offset_type != FERRY_I32 && given->offset_type != FERRY_I64)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "offset_type is not FERRY_I32 or FERRY_I64");
    if (given->value_type < FERRY_F32 || given->value_type > FERRY_C64)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "value_type is not FERRY_F32, FERRY_F64, FERRY_C32 or FERRY_C64");
    if (lesser(given->rows, given->cols) < 0 || greater(given->rows, given->cols) > INT32_MAX)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the matrix is %" PRId64 " by %" PRId64 ", but a side is 0 to %d",
                          given->rows, given->cols, INT32_MAX);
    ferry_index most = given->offset_type == FERRY_I32 ? INT32_MAX : INT64_MAX / 16;
    if (given->entries < 0 || given->entries > most)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the matrix has %" PRId64 " entries, but its offsets allow 0 to %" PRId64,
                          given->entries, most);
    return FERRY_OK;
}

ferry_status ferry_require_array_(ferry_queue *queue, const char *role, const void *array,
                                  size_t bytes)
{
    if (bytes == 0)
        return FERRY_OK;
    if (queue)
        return ferry_require_reachable(queue->device, role, array, bytes);
    location where;
    FERRY_TRY(ferry_locate_span(role, array, bytes, &where));
    if (ferry_is_private(&where))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the %s is in the memory of %s, not the host's",
                          role, where.owner->name);
    return FERRY_OK;
}

/* Uses the array in place if the device reads it at full speed, and otherwise copies it. */
static ferry_status bring(ferry_spmv_plan *plan, const char *role, const void *array,
                          ferry_index count, size_t element_bytes, void *pointer_address)
{
    if (count == 0)
        return ferry_plan_allocate(plan, pointer_address, 0, element_bytes);
    location where;
    FERRY_TRY(ferry_locate_span(role, array, (size_t)count * element_bytes, &where));
    const device_record *device = plan->queue->device;
    if (plan->device->uses_host_memory ? !ferry_can_reach(device, &where)
                                       : !ferry_is_on_device(device, &where))
        return ferry_plan_copy(plan, pointer_address, array, count, element_bytes);
    memcpy(pointer_address, &array, sizeof array);
    return FERRY_OK;
}

static ferry_status bring_offsets(ferry_spmv_plan *plan, const ferry_csr *given)
{
    positions *offsets = &plan->matrix.offsets;
    if (!given->offsets && given->entries == 0) {
        FERRY_TRY(PLAN_NEW(plan, &offsets->narrow, given->rows + 1));
        return ferry_fill(plan->queue, offsets->narrow, given->rows + 1, &(int32_t){0},
                          sizeof(int32_t));
    }
    return bring(plan, "offset array", given->offsets, given->rows + 1,
                 ferry_type_bytes(given->offset_type),
                 given->offset_type == FERRY_I32 ? (void *)&offsets->narrow : &offsets->wide);
}

static ferry_status refuse_offset(const ferry_spmv_plan *plan, ferry_index at)
{
    int64_t offset;
    FERRY_TRY(ferry_plan_read_offsets(plan, at, 1, &offset));
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "offsets[%" PRId64 "] is %" PRId64
                      ", but the offsets must rise from 0 to the %" PRId64 " entries",
                      at, offset, plan->matrix.entries);
}

static ferry_status refuse_column(const ferry_spmv_plan *plan, ferry_index at)
{
    int32_t column;
    FERRY_TRY(ferry_copy(plan->queue, &column, plan->matrix.columns + at, sizeof column));
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "columns[%" PRId64 "] is %d, but the matrix has %" PRId64
                      " columns, counted from 0",
                      at, column, plan->matrix.cols);
}

static device_csr sizes_of(const ferry_csr *given)
{
    return (device_csr){.rows = given->rows,
                        .cols = given->cols,
                        .entries = given->entries,
                        .type = given->value_type};
}

static ferry_status find_fault(const ferry_spmv_plan *plan, int64_t *fault)
{
    const device_csr *a = &plan->matrix;
    return ferry_csr_find_fault(plan->queue, ferry_range(greater(a->rows + 1, a->entries)), a->rows,
                                a->cols, a->entries, BOTH_WIDTHS(a->offsets), a->columns, fault);
}

ferry_status ferry_rehearse_plan(ferry_queue *stand_in, const ferry_spmv_plan *real,
                                 const ferry_csr *given)
{
    FERRY_TRY(ferry_check_csr_sizes(given));
    ferry_spmv_plan plan = *real;
    plan.queue = stand_in;
    plan.matrix = sizes_of(given);
    FERRY_TRY(find_fault(&plan, NULL));
    if (plan.operation != FERRY_NO_TRANSPOSE) {
        plan.matrix.rows = given->cols;
        plan.matrix.cols = given->rows;
    }
    return plan.matrix.rows > 0 && plan.strategy->rehearse ? plan.strategy->rehearse(&plan)
                                                           : FERRY_OK;
}

static ferry_status check_pattern(const ferry_spmv_plan *plan)
{
    const device_csr *a = &plan->matrix;
    int64_t fault;
    FERRY_TRY(find_fault(plan, &fault));
    if (fault == INT64_MAX)
        return FERRY_OK;
    return fault <= a->rows ? refuse_offset(plan, fault) : refuse_column(plan, fault - a->rows - 1);
}

ferry_status ferry_take_pattern(ferry_spmv_plan *plan, const ferry_csr *given)
{
    FERRY_TRY(ferry_check_csr_sizes(given));
    plan->matrix = sizes_of(given);
    FERRY_TRY(bring_offsets(plan, given));
    FERRY_TRY(bring(plan, "column array", given->columns, given->entries, sizeof(int32_t),
                    &plan->matrix.columns));
    FERRY_TRY(check_pattern(plan));
    return plan->operation == FERRY_NO_TRANSPOSE ? FERRY_OK : ferry_transpose_pattern(plan);
}

static ferry_status reorder(const ferry_spmv_plan *plan, const void *values, void *reordered)
{
    ferry_type type = plan->matrix.type;
    ferry_shape entries = ferry_range(plan->matrix.entries);
    int32_t parts = ferry_is_complex(type) ? 2 : 1;
    float sign = plan->operation == FERRY_CONJUGATE_TRANSPOSE ? -1 : 1;
    if (type == FERRY_F32 || type == FERRY_C32)
        return ferry_csr_reorder_floats(plan->queue, entries, BOTH_WIDTHS(plan->sources), parts,
                                        sign, values, reordered);
    return ferry_csr_reorder_doubles(plan->queue, entries, BOTH_WIDTHS(plan->sources), parts, sign,
                                     values, reordered);
}

/* The old values stay until the new ones are in place, so that a failure changes nothing. */
ferry_status ferry_take_values(ferry_spmv_plan *plan, const void *values)
{
    device_csr *matrix = &plan->matrix;
    size_t bytes = ferry_type_bytes(matrix->type);
    void *taken = NULL;
    ferry_status status = bring(plan, "value array", values, matrix->entries, bytes, &taken);
    if (status == FERRY_OK && plan->operation != FERRY_NO_TRANSPOSE) {
        void *in_given_order = taken;
        taken = NULL;
        status = ferry_plan_allocate(plan, &taken, matrix->entries, bytes);
        if (status == FERRY_OK)
            status = reorder(plan, in_given_order, taken);
        ferry_plan_release(plan, in_given_order);
    }
    if (status != FERRY_OK) {
        ferry_plan_release(plan, taken);
        return status;
    }
    /* If the user has freed the old array, the new copy may have its address. */
    if (matrix->values && matrix->values != taken) {
        ferry_outdate_graphs(plan->queue, plan,
                             "ferry_spmv_refresh has moved the values of a plan that it uses");
        ferry_plan_release(plan, matrix->values);
    }
    matrix->values = taken;
    return FERRY_OK;
}
