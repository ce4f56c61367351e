/* Wavefronts claim rows from a counter until none is left. A row's sum is the same whichever one
 * gets it. */
#include "sparse/strategies/layout.h"

static ferry_status prepare(ferry_spmv_plan *plan)
{
    layout *l = ferry_layout_team(plan, 256, 0);
    ferry_layout_striding(plan, 256, ferry_width_for_length(plan, mean_length(plan), 1));
    FERRY_TRY(PLAN_NEW(plan, &l->counter, 1));
    return ferry_describe(plan, "width %d; rows claimed %d at a time", l->width,
                          ferry_within_wave(plan, l->lanes) / l->width);
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    FERRY_TRY(ferry_fill(plan->queue, l->counter, 1, &(uint32_t){0}, sizeof *l->counter));
    return ferry_multiply_by_waves(plan, operands);
}

const spmv_strategy ferry_spmv_light = STRATEGY("light", .prepare = prepare, .multiply = multiply);
