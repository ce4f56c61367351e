/* Products for callers that choose the type at run time, or that time the phases apart. */
#ifndef FERRY_SPARSE_PRODUCT_H
#define FERRY_SPARSE_PRODUCT_H

#include "sparse/plan.h"

typedef enum { SPMV_MULTIPLY = 1, SPMV_FIX_UP = 2, SPMV_ALL_PHASES = 3 } spmv_phases;

/* The operands are of the plan's type. */
ferry_status ferry_spmv_run(const ferry_spmv_plan *plan, spmv_phases phases,
                            spmv_operands operands);

#endif
