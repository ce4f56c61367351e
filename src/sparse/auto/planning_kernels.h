/* The kernels that lay out a matrix. Each row is the entries from its start up to its end. */
#ifndef FERRY_SPARSE_AUTO_PLANNING_KERNELS_H
#define FERRY_SPARSE_AUTO_PLANNING_KERNELS_H

#include "sparse/auto/layout.h"

enum { SORTING_SCRATCH_BYTES = 2 * WINDOW_ROWS * sizeof(int32_t) };

/* A team to a batch: sorts its rows and writes their records. */
FERRY_DECLARE_KERNEL(ferry_spmv_sort_batches, (slicing, rules), (ferry_index, rows),
                     (int32_t, row_lanes), POSITIONS_IN(starts), POSITIONS_IN(ends),
                     (FERRY_IN(int32_t), columns), (FERRY_OUT(uint64_t), records));

/* What a plan tells its user of its slices. */
enum { DIAGONAL_SLICES, SHARING_SLICES, NARROW_SLICES, WIDE_SLICES, PIECE_SLICES, SLICE_SORTS };

/* What the slices of some batches take. */
typedef struct {
    int64_t slices, values, indices;
    int64_t values_by_sort[SLICE_SORTS];
} slice_totals;

/* A team to a batch. Without `slices` it only counts into `totals`. With them, `totals` holds the
 * sums of the batches before. */
FERRY_DECLARE_KERNEL(ferry_spmv_cut_slices, (slicing, rules), (ferry_index, rows),
                     POSITIONS_IN(starts), POSITIONS_IN(ends), (FERRY_INOUT(uint64_t), records),
                     (FERRY_INOUT(slice_totals), totals), (FERRY_OUT(slice), slices));

/* Over slices and their lanes. */
FERRY_DECLARE_KERNEL(ferry_spmv_fill_indices, (slicing, rules), (FERRY_IN(slice), slices),
                     (FERRY_IN(uint64_t), records), POSITIONS_IN(starts),
                     (FERRY_IN(int32_t), columns), (FERRY_OUT(uint16_t), indices));

/* Where a lane's first entry is in the user's arrays. */
FERRY_FORCE_INLINE ferry_index first_entry_of(slicing rules, slice s, lane_work own,
                                              POSITIONS_PARAMETER(starts))
{
    ferry_index skipped = s.kind == SLICE_OF_PIECE ? (ferry_index)s.base * rules.piece_entries : 0;
    return own.row < 0 ? 0 : POSITION(starts, own.row) + skipped + own.part;
}

/* Over runs of entries and the entries of each, which start `spacing` apart. Counts the
 * lines of x, of 1 << line_bits elements, that each run touches, with `seen` as their zeroed bits.
 * Also counts the entries whose column is below the last one's. */
FERRY_DECLARE_KERNEL(ferry_spmv_sample_reuse, (ferry_index, spacing), (int32_t, line_bits),
                     (ferry_index, words_per_run), (FERRY_IN(int32_t), columns),
                     (FERRY_INOUT(uint32_t), seen), (FERRY_RESULT(int64_t), lines),
                     (FERRY_RESULT(int64_t), descents));

/* Over rows: the first entry at or beyond a column, if the row is sorted, and else some entry. */
FERRY_DECLARE_KERNEL(ferry_spmv_split_rows, (int32_t, column), POSITIONS_IN(starts),
                     POSITIONS_IN(ends), (FERRY_IN(int32_t), columns), POSITIONS_OUT(splits));

#endif
