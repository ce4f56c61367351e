/* The kernel that adds a real matrix's diagonal entries to an array of doubles. */
#ifndef FERRY_SPARSE_DIAGONAL_KERNELS_H
#define FERRY_SPARSE_DIAGONAL_KERNELS_H

#include "sparse/kernel_terms.h"

/* Over rows. */
FERRY_DECLARE_KERNEL(ferry_csr_add_diagonal, POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns),
                     REALS_IN, (FERRY_INOUT(double), diagonal));

#endif
