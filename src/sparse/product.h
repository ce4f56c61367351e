/* The steps of a product, for operands that have been checked. */
#ifndef FERRY_SPARSE_PRODUCT_H
#define FERRY_SPARSE_PRODUCT_H

#include "sparse/plan.h"

/* The caller holds the queue's buffer_lock. */
ferry_status ferry_spmv_run_phases(const ferry_spmv_plan *plan, ferry_spmv_phases phases,
                                   const spmv_operands *operands);

/* y = beta y, for `lines` runs of `length` elements that start `stride` apart. */
ferry_status ferry_spmv_scale(const ferry_spmv_plan *plan, ferry_c64 beta, void *y,
                              ferry_index lines, ferry_index length, ferry_index stride);

#endif
