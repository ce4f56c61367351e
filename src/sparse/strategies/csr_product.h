/* The arguments of a kernel that multiplies plain compressed rows. */
#ifndef FERRY_SPARSE_STRATEGIES_CSR_PRODUCT_H
#define FERRY_SPARSE_STRATEGIES_CSR_PRODUCT_H

#include "sparse/kernel_terms.h"

#define CSR_PRODUCT(T)                                                        \
    (ferry_index, rows), POSITIONS_IN(offsets), (FERRY_IN(int32_t), columns), \
        (FERRY_IN(T), values), (spmv_factors, factors), (FERRY_IN(T), x), (FERRY_INOUT(T), y)

#define CSR_ARGUMENTS(plan, operands)                                                 \
    (plan)->matrix.rows, BOTH_WIDTHS((plan)->matrix.offsets), (plan)->matrix.columns, \
        (plan)->matrix.values, (operands)->factors, (operands)->x, (operands)->y

DECLARE_TYPED_KERNEL(ferry_spmv_one_lane, CSR_PRODUCT);

#endif
