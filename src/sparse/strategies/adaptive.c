/* Picks another strategy from the matrix's size and the balance of its two halves. */
#include "sparse/strategies/layout.h"

static const spmv_strategy *choose(const ferry_spmv_plan *plan, const half halves[2])
{
    ferry_index more = greater(halves[0].entries, halves[1].entries);
    if (more > 0 && more >= 4 * (plan->matrix.entries - more))
        return &ferry_spmv_two_halves;
    if (mean_length(plan) <= 4)
        return &ferry_spmv_line;
    return plan->matrix.entries <= 12 << 20 ? &ferry_spmv_line_enhance : &ferry_spmv_flat;
}

static ferry_status prepare(ferry_spmv_plan *plan)
{
    half halves[2];
    FERRY_TRY(ferry_find_halves(plan, halves));
    layout *l = plan->layout;
    l->delegate = choose(plan, halves);
    ferry_name_variant(plan, l->delegate->name);
    return l->delegate->prepare(plan);
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return l->delegate->multiply(plan, operands);
}

static ferry_status fix_up(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return l->delegate->fix_up ? l->delegate->fix_up(plan, operands) : FERRY_OK;
}

const spmv_strategy ferry_spmv_adaptive =
    STRATEGY("adaptive", .prepare = prepare, .rehearse = ferry_rehearse_layout,
             .multiply = multiply, .fix_up = fix_up);
