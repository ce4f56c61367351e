/* The typed kernels of `auto`. */
#ifndef FERRY_SPARSE_AUTO_PRODUCT_KERNELS_H
#define FERRY_SPARSE_AUTO_PRODUCT_KERNELS_H

#include "sparse/auto/planning_kernels.h"

/* Over slices and their lanes. */
#define FILL_VALUES(T)                                                          \
    (slicing, rules), (FERRY_IN(slice), slices), (FERRY_IN(uint64_t), records), \
        POSITIONS_IN(starts), (FERRY_IN(T), given), (FERRY_OUT(T), values)
DECLARE_TYPED_KERNEL(ferry_spmv_fill_values, FILL_VALUES);

/* The pieces of a row leave their sums in `piece_sums` and count themselves in `arrivals`, both
 * by slice. The last to arrive adds them up in order, and sets the count back to 0. */
#define SLICED_PRODUCT(T)                                                                   \
    (ferry_index, count), (FERRY_IN(slice), slices), (FERRY_IN(uint64_t), records),         \
        (FERRY_IN(uint16_t), indices), (FERRY_IN(T), values), (FERRY_INOUT(T), piece_sums), \
        (FERRY_INOUT(int32_t), arrivals), (spmv_factors, factors), (FERRY_IN(T), x),        \
        (FERRY_INOUT(T), y)

/* For GPUs, with a group of lanes to a slice. A large team's lanes share more of x in their first
 * cache, but it waits for its longest slice, which matters when slices are short. */
enum { SHORT_SLICES_PER_TEAM = 4, LONG_SLICES_PER_TEAM = 16 };
DECLARE_TYPED_KERNEL(ferry_spmv_short_slices, SLICED_PRODUCT);
DECLARE_TYPED_KERNEL(ferry_spmv_long_slices, SLICED_PRODUCT);

/* For CPUs: each of `shares` teams of one lane takes a run of slices. */
#define SHARED_SLICED_PRODUCT(T) (ferry_index, shares), SLICED_PRODUCT(T)
DECLARE_TYPED_KERNEL(ferry_spmv_slices_by_vectors, SHARED_SLICED_PRODUCT);

#endif
