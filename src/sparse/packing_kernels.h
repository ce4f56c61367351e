/* Copies a vector between a block stored by rows and a contiguous array. */
#ifndef FERRY_SPARSE_PACKING_KERNELS_H
#define FERRY_SPARSE_PACKING_KERNELS_H

#include "sparse/kernel_terms.h"

/* Over elements, each of `parts` reals. The strides count elements. */
#define PACKING_PARAMETERS(T)                                                              \
    (int32_t, parts), (FERRY_IN(T), from), (ferry_index, from_stride), (FERRY_OUT(T), to), \
        (ferry_index, to_stride)
FERRY_DECLARE_KERNEL(ferry_spmm_pack_floats, PACKING_PARAMETERS(float));
FERRY_DECLARE_KERNEL(ferry_spmm_pack_doubles, PACKING_PARAMETERS(double));

#endif
