/* Kernels that add a real matrix's diagonal entries to an array of doubles. */
#ifndef FERRY_SPARSE_DIAGONAL_KERNELS_H
#define FERRY_SPARSE_DIAGONAL_KERNELS_H

#include "sparse/auto/layout.h"

/* One of the two is NULL. */
#define REALS_IN (FERRY_IN(float), floats), (FERRY_IN(double), doubles)
#define BOTH_PRECISIONS(type, values) \
    (type) == FERRY_F32 ? (values) : NULL, (type) == FERRY_F64 ? (values) : NULL

/* Over rows. */
FERRY_DECLARE_KERNEL(ferry_csr_add_diagonal, POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns),
                     REALS_IN, (FERRY_INOUT(double), diagonal));

/* Over slices and their lanes. */
FERRY_DECLARE_KERNEL(ferry_slices_add_diagonal, (int32_t, height), (FERRY_IN(slice), slices),
                     (FERRY_IN(uint64_t), records), (FERRY_IN(uint16_t), indices), REALS_IN,
                     (FERRY_INOUT(double), diagonal));

#endif
