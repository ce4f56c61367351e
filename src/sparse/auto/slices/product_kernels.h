/* The typed kernels of slices. */
#ifndef FERRY_SPARSE_AUTO_SLICES_PRODUCT_KERNELS_H
#define FERRY_SPARSE_AUTO_SLICES_PRODUCT_KERNELS_H

#include "sparse/auto/slices/planning_kernels.h"

/* Over slices and their lanes. */
#define FILL_SLICES(T) SLICE_SOURCES, (FERRY_IN(T), given), (FERRY_OUT(T), values)
DECLARE_TYPED_KERNEL(ferry_spmv_fill_slices, FILL_SLICES);

/* A group to a slice. A large team's lanes share more of x in their first cache, but it waits for
 * its longest slice, which matters when slices are short. */
enum { SHORT_SLICES_PER_TEAM = 4, LONG_SLICES_PER_TEAM = 16 };
#define SLICED_PRODUCT(T) (ferry_index, count), SLICES_IN, (FERRY_IN(T), values), PRODUCT_TERMS(T)
DECLARE_TYPED_KERNEL(ferry_spmv_short_slices, SLICED_PRODUCT);
DECLARE_TYPED_KERNEL(ferry_spmv_long_slices, SLICED_PRODUCT);

/* A group to a slice, with scratch for STAGED_ENTRIES values and columns. The first kernel takes
 * RUN_LANES vectors at a time. */
enum { RUN_LANES = 8, STAGED_STEPS = RUN_LANES, STAGED_ENTRIES = STAGED_STEPS * SLICE_HEIGHT };
#define SLICED_BLOCK_PRODUCT(T) \
    (ferry_index, count), SLICES_IN, (FERRY_IN(T), values), BLOCK_TERMS(T)
DECLARE_TYPED_KERNEL(ferry_spmm_slices_by_few, SLICED_BLOCK_PRODUCT);
DECLARE_TYPED_KERNEL(ferry_spmm_slices_by_many, SLICED_BLOCK_PRODUCT);

#endif
