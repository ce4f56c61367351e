/* y = beta y, which is all of a product whose alpha is 0 or whose matrix has no entries. */
#ifndef FERRY_SPARSE_SCALING_KERNELS_H
#define FERRY_SPARSE_SCALING_KERNELS_H

#include "sparse/kernel_terms.h"

/* Over the lines of y, which start `stride` elements apart, and along each. With beta = 0, y is not
 * read. */
#define SCALING_PARAMETERS(T) \
    (int32_t, is_complex), (ferry_c64, beta), (FERRY_INOUT(T), y), (ferry_index, stride)
FERRY_DECLARE_KERNEL(ferry_spmv_scale_floats, SCALING_PARAMETERS(float));
FERRY_DECLARE_KERNEL(ferry_spmv_scale_doubles, SCALING_PARAMETERS(double));

#endif
