/* A transposed plan holds the transposed matrix, so that its products need no atomics and repeat
 * their bits. A stable sort of the entries by column makes it, on the device. */
#include "sparse/upload.h"
#include "sparse/upload_kernels.h"

#include <ferry/sort.h>

static ferry_status new_positions(ferry_spmv_plan *plan, ferry_index count, positions *array)
{
    *array = (positions){0};
    return plan->matrix.entries > INT32_MAX ? PLAN_NEW(plan, &array->wide, count)
                                            : PLAN_NEW(plan, &array->narrow, count);
}

static void release_positions(ferry_spmv_plan *plan, positions array)
{
    ferry_plan_release(plan, array.narrow);
    ferry_plan_release(plan, array.wide);
}

/* Sets plan->sources, and gives the offsets of the columns. */
static ferry_status sort_by_column(ferry_spmv_plan *plan, positions *offsets)
{
    const device_csr *matrix = &plan->matrix;
    int32_t *sorted;
    FERRY_TRY(new_positions(plan, matrix->entries, &plan->sources));
    FERRY_TRY(PLAN_NEW(plan, &sorted, matrix->entries));
    ferry_sort_options options = {
        .end_bit = 1, .sorted_values = plan->sources.narrow, .value_bytes = sizeof(int32_t)};
    if (plan->sources.wide) {
        options.sorted_values = plan->sources.wide;
        options.value_bytes = sizeof(int64_t);
    }
    while (INT64_C(1) << options.end_bit < matrix->cols)
        options.end_bit++;
    FERRY_TRY(
        ferry_sort(plan->queue, FERRY_I32, matrix->entries, matrix->columns, sorted, &options));
    FERRY_TRY(new_positions(plan, matrix->cols + 1, offsets));
    FERRY_TRY(ferry_csr_find_starts(plan->queue, ferry_range(matrix->cols + 1), matrix->entries, 1,
                                    sorted, NULL, BOTH_WIDTHS(*offsets)));
    ferry_plan_release(plan, sorted);
    return FERRY_OK;
}

ferry_status ferry_transpose_pattern(ferry_spmv_plan *plan)
{
    const device_csr old = plan->matrix;
    positions offsets;
    int32_t *columns;
    FERRY_TRY(sort_by_column(plan, &offsets));
    ferry_plan_release(plan, old.columns);
    FERRY_TRY(PLAN_NEW(plan, &columns, old.entries));
    FERRY_TRY(ferry_csr_find_rows(plan->queue, ferry_range(old.entries), old.rows,
                                  BOTH_WIDTHS(old.offsets), BOTH_WIDTHS(plan->sources), columns));
    release_positions(plan, old.offsets);
    plan->matrix = (device_csr){old.cols, old.rows, old.entries, old.type, offsets, columns, NULL};
    return FERRY_OK;
}
