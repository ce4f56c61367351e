/* A team takes as many rows as should fit its scratch, and a lane adds up each one's products. */
#include "sparse/strategies/layout.h"

static ferry_status prepare(ferry_spmv_plan *plan)
{
    layout *l = ferry_layout_team(plan, 256, LINE_PRODUCTS);
    ferry_index mean = mean_length(plan), slack = mean <= 8 ? 1 : mean <= 16 ? 2 : 4;
    int32_t room = LINE_PRODUCTS * l->lanes;
    l->team_rows = (int32_t)greater(room / (mean + slack), 1);
    l->teams = divide_up(plan->matrix.rows, l->team_rows);
    l->width = ferry_width_for_length(plan, mean, 2);
    return ferry_describe(plan, "rows %d at a time; width %d where they exceed %d entries",
                          l->team_rows, l->width, room);
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_line_rows, plan, operands, l->team_rows, l->width);
}

const spmv_strategy ferry_spmv_line =
    STRATEGY("line", .prepare = prepare, .rehearse = ferry_rehearse_layout, .multiply = multiply);
