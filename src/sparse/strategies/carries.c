/* Teams that share a row leave partial sums, which the fix-up adds in a fixed order. */
#include "runtime/types.h"
#include "sparse/strategies/layout.h"

enum { LANES = 128 };

ferry_status ferry_plan_carries(ferry_spmv_plan *plan, ferry_index count, ferry_index most)
{
    carries *c = &((layout *)plan->layout)->carries;
    c->count = count;
    c->width = most > 0 ? ferry_width_for_length(plan, most / 4, 1) : 0;
    return ferry_plan_allocate(plan, &c->sums, count, ferry_type_bytes(plan->matrix.type));
}

ferry_status ferry_add_carries(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const carries *c = &((const layout *)plan->layout)->carries;
    if (c->width == 0)
        return FERRY_OK;
    int32_t lanes = ferry_fitting_lanes(plan, LANES, 0);
    return BY_TYPE(plan->matrix.type, ferry_spmv_add_carries, plan->queue,
                   ferry_teams(divide_up(c->count, lanes / c->width), lanes), c->count, c->width,
                   c->marks, c->sums, operands->factors, operands->y);
}
