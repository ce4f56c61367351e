/* A transposed plan holds the transposed matrix, so that its products need no atomics and repeat
 * their bits. A radix sort of the entries by column makes it, on the device. */
#include "sparse/upload.h"
#include "sparse/upload_kernels.h"

#include <ferry/scan.h>

enum { GPU_CHUNK_ENTRIES = 1024, MIN_DIGIT_BITS = 4, MAX_DIGIT_BITS = 16 };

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

static ferry_status sort_by_digit(ferry_spmv_plan *plan, sorting_pass pass, positions order,
                                  int64_t *counts, positions sorted)
{
    ferry_queue *queue = plan->queue;
    ferry_shape chunks = ferry_range(pass.chunks);
    ferry_index counters = (pass.mask + 1) * pass.chunks;
    FERRY_TRY(ferry_fill(queue, counts, counters, &(int64_t){0}, sizeof *counts));
    FERRY_TRY(ferry_csr_count_digits(queue, chunks, pass, BOTH_WIDTHS(order), plan->matrix.columns,
                                     counts));
    FERRY_TRY(ferry_scan_i64(queue, FERRY_EXCLUSIVE, counters, counts, counts, NULL));
    return ferry_csr_place_by_digit(queue, chunks, pass, BOTH_WIDTHS(order), plan->matrix.columns,
                                    counts, BOTH_WIDTHS(sorted));
}

static ferry_status sort_by_column(ferry_spmv_plan *plan, positions *order)
{
    const device_csr *matrix = &plan->matrix;
    sorting_pass pass = {.entries = matrix->entries, .chunk_entries = GPU_CHUNK_ENTRIES};
    if (plan->device->device_class == FERRY_CPU)
        pass.chunk_entries = matrix->entries / plan->device->compute_units + 1;
    pass.chunks = divide_up(matrix->entries, pass.chunk_entries);
    /* A chunk has a counter for every four entries or so. */
    int bits = MIN_DIGIT_BITS;
    while (bits < MAX_DIGIT_BITS && 8 << bits <= lesser(pass.chunk_entries, matrix->entries))
        bits++;
    pass.mask = (1 << bits) - 1;

    int64_t *counts;
    FERRY_TRY(PLAN_NEW(plan, &counts, pass.chunks << bits));
    *order = (positions){0};
    do {
        positions sorted;
        FERRY_TRY(new_positions(plan, matrix->entries, &sorted));
        FERRY_TRY(sort_by_digit(plan, pass, *order, counts, sorted));
        release_positions(plan, *order);
        *order = sorted;
        pass.shift += bits;
    } while (INT64_C(1) << pass.shift < matrix->cols);
    ferry_plan_release(plan, counts);
    return FERRY_OK;
}

ferry_status ferry_transpose_pattern(ferry_spmv_plan *plan)
{
    const device_csr old = plan->matrix;
    positions offsets;
    int32_t *columns;
    FERRY_TRY(sort_by_column(plan, &plan->sources));
    FERRY_TRY(new_positions(plan, old.cols + 1, &offsets));
    FERRY_TRY(ferry_csr_find_column_starts(plan->queue, ferry_range(old.cols + 1), old.entries,
                                           BOTH_WIDTHS(plan->sources), old.columns,
                                           BOTH_WIDTHS(offsets)));
    ferry_plan_release(plan, old.columns);
    FERRY_TRY(PLAN_NEW(plan, &columns, old.entries));
    FERRY_TRY(ferry_csr_find_rows(plan->queue, ferry_range(old.entries), old.rows,
                                  BOTH_WIDTHS(old.offsets), BOTH_WIDTHS(plan->sources), columns));
    release_positions(plan, old.offsets);
    plan->matrix = (device_csr){old.cols, old.rows, old.entries, old.type, offsets, columns, NULL};
    return FERRY_OK;
}
