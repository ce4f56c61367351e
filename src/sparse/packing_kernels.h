/* Copies some vectors between a block and a packed array. */
#ifndef FERRY_SPARSE_PACKING_KERNELS_H
#define FERRY_SPARSE_PACKING_KERNELS_H

#include "sparse/kernel_terms.h"

/* Element i of vector k is at i * down + k * across. */
typedef struct {
    int64_t down, across;
} block_strides;

/* Over elements and vectors. An element is `parts` reals. */
#define PACKING_PARAMETERS(T)                                                            \
    (int32_t, parts), (FERRY_IN(T), from), (block_strides, in_from), (FERRY_OUT(T), to), \
        (block_strides, in_to)
FERRY_DECLARE_KERNEL(ferry_spmm_pack_floats, PACKING_PARAMETERS(float));
FERRY_DECLARE_KERNEL(ferry_spmm_pack_doubles, PACKING_PARAMETERS(double));

#endif
