/* The kernels that group a square matrix's rows into clusters of neighbours.
 *
 * Clusters grow from scattered seeds, breadth first and all at once. A row's mark is the round in
 * which it was reached, above its cluster's number. The least mark wins, so the result does not
 * depend on the order of the lanes. */
#ifndef FERRY_SPARSE_AUTO_REORDERING_KERNELS_H
#define FERRY_SPARSE_AUTO_REORDERING_KERNELS_H

#include "sparse/kernel_terms.h"

enum { CLUSTER_BITS = 26, UNREACHED = INT32_MAX };

/* Over rows. One in each `cluster_rows` is a seed. */
FERRY_DECLARE_KERNEL(ferry_spmv_plant_seeds, (uint32_t, cluster_rows), (FERRY_OUT(int32_t), marks));

/* Over rows. Those that were reached in `round`, which is below 30, mark their columns. */
FERRY_DECLARE_KERNEL(ferry_spmv_grow_clusters, (int32_t, round), POSITIONS_IN(offsets),
                     (FERRY_IN(int32_t), columns), (FERRY_INOUT(int32_t), marks));

/* Over a sample of rows, `spacing` apart. Counts their entries, and those in their own cluster. */
FERRY_DECLARE_KERNEL(ferry_spmv_judge_clusters, (ferry_index, spacing), POSITIONS_IN(offsets),
                     (FERRY_IN(int32_t), columns), (FERRY_IN(int32_t), marks),
                     (FERRY_RESULT(int64_t), entries), (FERRY_RESULT(int64_t), inside));

/* Over the places of `order`. Inverts it, and finds where the row at each place has its entries. */
FERRY_DECLARE_KERNEL(ferry_spmv_follow_order, (FERRY_IN(int32_t), order), POSITIONS_IN(offsets),
                     (FERRY_OUT(int32_t), places), POSITIONS_OUT(starts), POSITIONS_OUT(ends));

/* Over entries. */
FERRY_DECLARE_KERNEL(ferry_spmv_renumber_columns, (FERRY_IN(int32_t), places),
                     (FERRY_IN(int32_t), columns), (FERRY_OUT(int32_t), renumbered));

#endif
