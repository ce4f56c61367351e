/* From the user's arrays to the plan's matrix: checked, on the device, and transposed if need be.
 */
#ifndef FERRY_SPARSE_UPLOAD_H
#define FERRY_SPARSE_UPLOAD_H

#include "sparse/plan.h"

/* Refuses sizes and types that no matrix has. */
ferry_status ferry_check_csr_sizes(const ferry_csr *given);

/* Sets all of plan->matrix but its values. */
ferry_status ferry_take_pattern(ferry_spmv_plan *plan, const ferry_csr *given);

/* Gives a stand-in the launches that a plan with these options is likely to make. It reads only the
 * matrix's sizes and types. */
ferry_status ferry_rehearse_plan(ferry_queue *stand_in, const ferry_spmv_plan *real,
                                 const ferry_csr *given);

/* Sets or replaces its values. */
ferry_status ferry_take_values(ferry_spmv_plan *plan, const void *values);

/* Replaces the pattern by its transpose, and sets plan->sources. */
ferry_status ferry_transpose_pattern(ferry_spmv_plan *plan);

#endif
