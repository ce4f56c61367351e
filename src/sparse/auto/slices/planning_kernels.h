/* The kernels that lay out slices. */
#ifndef FERRY_SPARSE_AUTO_SLICES_PLANNING_KERNELS_H
#define FERRY_SPARSE_AUTO_SLICES_PLANNING_KERNELS_H

#include "sparse/auto/slices/layout.h"

enum { SORTING_SCRATCH_BYTES = 2 * WINDOW_ROWS * sizeof(int32_t) };

/* A team to a batch: sorts its rows and writes their records. */
#define SORT_BATCHES                                                       \
    (slicing, rules), (ferry_index, rows), (int32_t, row_lanes), SPANS_IN, \
        (FERRY_IN(int32_t), columns), (FERRY_OUT(uint64_t), records)
FERRY_DECLARE_KERNEL(ferry_spmv_sort_batches, SORT_BATCHES);

/* A team to a batch. Without `slices` it only counts into `totals`. With them, `totals` holds the
 * sums of the batches before. */
#define CUT_SLICES                                                                     \
    (slicing, rules), (ferry_index, rows), SPANS_IN, (FERRY_INOUT(uint64_t), records), \
        (FERRY_INOUT(unit_totals), totals), (FERRY_OUT(slice), slices), (FERRY_OUT(piece), pieces)
FERRY_DECLARE_KERNEL(ferry_spmv_cut_slices, CUT_SLICES);

#define SLICE_SOURCES                                                           \
    (slicing, rules), (FERRY_IN(slice), slices), (FERRY_IN(uint64_t), records), \
        (FERRY_IN(piece), pieces), POSITIONS_IN(starts)
#define SLICES_IN \
    (FERRY_IN(slice), slices), (FERRY_IN(uint64_t), records), (FERRY_IN(uint16_t), indices)

/* Both over slices and their lanes. */
FERRY_DECLARE_KERNEL(ferry_spmv_fill_indices, SLICE_SOURCES, (FERRY_IN(int32_t), columns),
                     (FERRY_OUT(uint16_t), indices));
FERRY_DECLARE_KERNEL(ferry_slices_add_diagonal, SLICES_IN, DIAGONAL_TERMS);

/* Where a lane's first entry is in the user's arrays. */
FERRY_FORCE_INLINE ferry_index first_entry_of(slicing rules, slice s, lane_work own,
                                              FERRY_GLOBAL const piece *pieces,
                                              POSITIONS_PARAMETER(starts))
{
    const ferry_index earlier_pieces = s.kind == SLICE_OF_PIECE ? pieces[s.base].number : 0;
    return own.row < 0
               ? 0
               : POSITION(starts, own.row) + earlier_pieces * rules.piece_entries + own.part;
}

#endif
