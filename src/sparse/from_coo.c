/* Triplets are a scatter into the matrix's places, so its plan has the entries, in order. */
#include "algorithms/arrays.h"
#include "algorithms/scatter_plan.h"
#include "mpi_hooks.h"
#include "runtime/queue.h"
#include "sparse/upload.h"
#include "sparse/upload_kernels.h"

#include <inttypes.h>

static positions positions_at(void *array, int bytes)
{
    return bytes == sizeof(int32_t) ? (positions){array, NULL} : (positions){NULL, array};
}

static ferry_status refuse_triplet(ferry_queue *queue, const ferry_coo *given, ferry_index at)
{
    int32_t row, column;
    FERRY_TRY(ferry_copy(queue, &row, given->row_indices + at, sizeof row));
    FERRY_TRY(ferry_copy(queue, &column, given->columns + at, sizeof column));
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "triplet %" PRId64 " is at row %d and column %d, but the matrix is %" PRId64
                      " by %" PRId64 ", counted from 0",
                      at, row, column, given->rows, given->cols);
}

static ferry_status plan_entries(ferry_queue *queue, const ferry_coo *given,
                                 ferry_scatter_plan **plan)
{
    const ferry_index places = given->rows * given->cols;
    void *array;
    FERRY_TRY(ferry_allocate(queue, &array, given->entries, (size_t)position_bytes(places)));
    const positions keys = positions_at(array, position_bytes(places));
    int64_t stray = INT64_MAX;
    ferry_status status =
        ferry_csr_make_keys(queue, ferry_range(given->entries), given->rows, given->cols,
                            given->row_indices, given->columns, BOTH_WIDTHS(keys), &stray);
    if (status == FERRY_OK && stray != INT64_MAX)
        status = refuse_triplet(queue, given, stray);
    if (status == FERRY_OK)
        status = ferry_scatter_plan_create(
            queue,
            keys.wide ? ferry_indices_i64(keys.wide, given->entries, places)
                      : ferry_indices_i32(keys.narrow, given->entries, places),
            plan);
    const ferry_status freed = ferry_free(queue, array);
    return status ? status : freed;
}

static ferry_status fill_arrays(const ferry_scatter_plan *plan, const void *values, ferry_csr *made)
{
    ferry_queue *queue = plan->queue;
    const int offset_bytes = position_bytes(plan->sums);
    made->entries = plan->sums;
    made->offset_type = offset_bytes == sizeof(int32_t) ? FERRY_I32 : FERRY_I64;
    FERRY_TRY(ferry_allocate(queue, &made->offsets, made->rows + 1, (size_t)offset_bytes));
    FERRY_TRY(FERRY_NEW(queue, &made->columns, made->entries));
    FERRY_TRY(
        ferry_allocate(queue, &made->values, made->entries, ferry_type_bytes(made->value_type)));
    const positions keys = positions_at(plan->targets, plan->target_bytes);
    const positions offsets = positions_at((void *)made->offsets, offset_bytes);
    FERRY_TRY(ferry_csr_find_starts(queue, ferry_range(made->rows + 1), made->entries, made->cols,
                                    BOTH_WIDTHS(keys), BOTH_WIDTHS(offsets)));
    FERRY_TRY(ferry_csr_find_columns(queue, ferry_range(made->entries), made->cols,
                                     BOTH_WIDTHS(keys), (int32_t *)made->columns));
    FERRY_TRY(ferry_sum_by_target(plan, made->value_type, values, (void *)made->values));
    return ferry_wait(queue);
}

ferry_status ferry_csr_from_coo(ferry_queue *queue, const ferry_coo *triplets, ferry_csr *matrix)
{
    REQUIRE_POINTER(matrix);
    *matrix = (ferry_csr){0};
    REQUIRE_POINTER(queue);
    REQUIRE_POINTER(triplets);
    FERRY_TRY(ferry_require_real_run_(queue, __func__));
    const ferry_index count = triplets->entries;
    ferry_csr made = {triplets->rows, triplets->cols, count, FERRY_I64,
                      .value_type = triplets->value_type};
    FERRY_TRY(ferry_check_csr_sizes(&made));
    array_argument arrays[] = {
        {"row_indices", triplets->row_indices, count, sizeof(int32_t), .is_output = false},
        {"columns", triplets->columns, count, sizeof(int32_t), .is_output = false},
        {"values", triplets->values, count, ferry_type_bytes(made.value_type), .is_output = false}};
    FERRY_TRY(ferry_check_arrays(queue, __func__, arrays, 3));
    ferry_scatter_plan *plan = NULL;
    ferry_status status = plan_entries(queue, triplets, &plan);
    if (status == FERRY_OK)
        status = fill_arrays(plan, triplets->values, &made);
    ferry_scatter_plan_destroy(plan);
    if (status == FERRY_OK)
        *matrix = made;
    else
        ferry_csr_free(queue, &made);
    return status;
}

ferry_status ferry_csr_free(ferry_queue *queue, ferry_csr *matrix)
{
    REQUIRE_POINTER(matrix);
    const ferry_status statuses[] = {ferry_free(queue, (void *)matrix->offsets),
                                     ferry_free(queue, (void *)matrix->columns),
                                     ferry_free(queue, (void *)matrix->values)};
    *matrix = (ferry_csr){0};
    return statuses[0] ? statuses[0] : statuses[1] ? statuses[1] : statuses[2];
}
