/* A whole team sums each row, and folds its lanes' sums in scratch. */
#include "sparse/strategies/layout.h"

static ferry_status prepare(ferry_spmv_plan *plan)
{
    const layout *l = ferry_layout_team(plan, 256, 1);
    ferry_layout_striding(plan, 64, l->lanes);
    return ferry_describe(plan, "a team a row");
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_team_rows, plan, operands, (int32_t)l->teams);
}

const spmv_strategy ferry_spmv_block_row =
    STRATEGY("block-row", .prepare = prepare, .multiply = multiply);
