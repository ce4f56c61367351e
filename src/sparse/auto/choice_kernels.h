/* The kernels that measure a matrix for the choice of its format, and split it into panels. */
#ifndef FERRY_SPARSE_AUTO_CHOICE_KERNELS_H
#define FERRY_SPARSE_AUTO_CHOICE_KERNELS_H

#include "sparse/kernel_terms.h"

typedef struct {
    double tile_padding; /* to expect, in entries */
    /* Entries of a sample of rows: all of them, those of rows with the last row's shape, and those
     * of rows that also continue a long diagonal. */
    double sampled, shared, on_diagonals;
} row_statistics;

/* Over rows. The sample has `chance` of them, out of 2^32. */
FERRY_DECLARE_KERNEL(ferry_spmv_measure_rows, (uint32_t, chance), POSITIONS_IN(offsets),
                     (FERRY_IN(int32_t), columns), (FERRY_RESULT(row_statistics), found));

/* Over runs of entries and the entries of each, which start `spacing` apart. Counts the
 * lines of x, of 1 << line_bits elements, that each run touches, with `seen` as their zeroed bits.
 * Also counts the entries whose column is below the last one's. */
FERRY_DECLARE_KERNEL(ferry_spmv_sample_reuse, (ferry_index, spacing), (int32_t, line_bits),
                     (ferry_index, words_per_run), (FERRY_IN(int32_t), columns),
                     (FERRY_INOUT(uint32_t), seen), (FERRY_RESULT(int64_t), lines),
                     (FERRY_RESULT(int64_t), descents));

/* Over the bounds of panels of `width` columns, and over rows: the first entry at or beyond the
 * bound, if the row is sorted. If not, the splits still rise from its start to its end. */
FERRY_DECLARE_KERNEL(ferry_spmv_split_rows, (ferry_index, rows), (ferry_index, width),
                     POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns), POSITIONS_OUT(splits));

#endif
