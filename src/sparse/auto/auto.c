#include "sparse/strategies.h"

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    return ferry_spmv_default.multiply(plan, operands);
}

const spmv_strategy ferry_spmv_auto = {.name = "auto", .multiply = multiply};
