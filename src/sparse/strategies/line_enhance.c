/* A team has a fixed number of rows, and passes their products through scratch in rounds. */
#include "sparse/strategies/layout.h"

typedef struct {
    int32_t team_rows, width, round_entries;
} tuning;

static tuning tuning_for(const ferry_spmv_plan *plan)
{
    if (plan->matrix.entries <= 1 << 24)
        return mean_length(plan) >= 32 ? (tuning){64, 8, 2048} : (tuning){64, 1, 1024};
    return mean_length(plan) >= 24 ? (tuning){64, 4, 1024} : (tuning){128, 1, 1024};
}

static ferry_status prepare(ferry_spmv_plan *plan)
{
    tuning wanted = tuning_for(plan);
    layout *l = ferry_layout_team(plan, wanted.round_entries / LANE_PRODUCTS, LANE_PRODUCTS);
    l->round_entries = LANE_PRODUCTS * l->lanes;
    l->width = ferry_within_wave(plan, wanted.width);
    l->team_rows = (int32_t)lesser(wanted.team_rows, l->lanes / l->width);
    l->teams = divide_up(plan->matrix.rows, l->team_rows);
    return ferry_describe(plan, "rows %d at a time; width %d; rounds of %d entries", l->team_rows,
                          l->width, l->round_entries);
}

ferry_status ferry_multiply_in_rounds(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_rounds, plan, operands, l->team_rows, l->width, l->round_entries,
                  l->ranges);
}

const spmv_strategy ferry_spmv_line_enhance =
    STRATEGY("line-enhance", .prepare = prepare, .rehearse = ferry_rehearse_layout,
             .multiply = ferry_multiply_in_rounds);
