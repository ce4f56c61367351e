#ifndef CONFORMANCE_COLLECTIVES_H
#define CONFORMANCE_COLLECTIVES_H

#include "operators.h"

/* Each row holds its reducers' starting values and receives their results. No member has padding.
 */
typedef struct {
    double sum;
    int64_t product;
    float lowest;
    int32_t highest, all, any;
    uint64_t bit_and, bit_or, bit_xor;
} summary;

/* Rows run from `lo` to `hi` within each team's `n` elements. */
#define ROW_PARAMETERS (ferry_index, n), (ferry_index, lo), (ferry_index, hi)

FERRY_DECLARE_KERNEL(summarise_rows, ROW_PARAMETERS, (FERRY_IN(int64_t), x),
                     (FERRY_INOUT(summary), summaries));
FERRY_DECLARE_KERNEL(reduce_and_reuse, ROW_PARAMETERS, (FERRY_INOUT(int64_t), x),
                     (FERRY_OUT(histogram), counts));
FERRY_DECLARE_KERNEL(scan_numbers, ROW_PARAMETERS, (FERRY_INOUT(double), x),
                     (FERRY_OUT(int32_t), highest_before), (FERRY_INOUT(double), totals));
FERRY_DECLARE_KERNEL(scan_maps, ROW_PARAMETERS, (FERRY_IN(affine), maps),
                     (FERRY_OUT(affine), inclusive), (FERRY_OUT(affine), exclusive),
                     (FERRY_INOUT(affine), totals));
FERRY_DECLARE_KERNEL(broadcast_values, (ferry_index, n), (FERRY_INOUT(int64_t), counters),
                     (FERRY_OUT(int64_t), out));

/* Each team ranks its lanes twice, on counters that start as those in `counts`. */
enum { BIN_BITS = 3 };
FERRY_DECLARE_KERNEL(rank_twice, (FERRY_IN(int32_t), bins), (FERRY_INOUT(uint32_t), counts),
                     (FERRY_OUT(uint32_t), ranks));

#endif
