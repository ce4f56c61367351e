/* One lane runs the textbook double loop over the whole matrix. */
#include "sparse/strategies.h"
#include "sparse/strategies/csr_product.h"

#include <stdio.h>

static ferry_status prepare(ferry_spmv_plan *plan)
{
    snprintf(plan->description, sizeof plan->description, "one lane for all rows");
    return FERRY_OK;
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    return BY_TYPE(plan->matrix.type, ferry_spmv_one_lane, plan->queue, ferry_range(1),
                   CSR_ARGUMENTS(plan, operands));
}

const spmv_strategy ferry_spmv_default = {
    .name = "default", .prepare = prepare, .multiply = multiply};
