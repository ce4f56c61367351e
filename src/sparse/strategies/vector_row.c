/* A group that suits the mean length sums each row. In the two-half form, each half of the rows has
 * its own width, and teams in proportion to its entries. */
#include "sparse/strategies/layout.h"

#include <math.h>

enum { LANES = 256, TEAMS = 512, PORTIONS = 16 };

static ferry_status prepare(ferry_spmv_plan *plan)
{
    layout *l = ferry_layout_team(plan, LANES, 1);
    ferry_layout_striding(plan, TEAMS, ferry_width_for_length(plan, mean_length(plan), 2));
    l->upper = (row_share){{0, (int32_t)plan->matrix.rows}, (int32_t)l->teams, l->width};
    return ferry_describe(plan, "width %d", l->width);
}

static row_share share_of(const ferry_spmv_plan *plan, half part, ferry_index portions)
{
    const layout *l = plan->layout;
    int32_t width = ferry_width_for_length(plan, part.mean_length, 2);
    ferry_index portion = divide_up(ferry_resident_teams(plan, TEAMS, INT32_MAX), PORTIONS);
    ferry_index useful = divide_up(part.rows.end - part.rows.first, l->lanes / width);
    return (row_share){part.rows, (int32_t)lesser(portions * portion, useful), width};
}

static ferry_status prepare_halves(ferry_spmv_plan *plan)
{
    half halves[2];
    FERRY_TRY(ferry_find_halves(plan, halves));
    layout *l = ferry_layout_team(plan, LANES, 1);
    double fraction = (double)halves[0].entries / (double)greater(plan->matrix.entries, 1);
    ferry_index portions = lesser(greater(lround(PORTIONS * fraction), 1), PORTIONS - 1);
    l->upper = share_of(plan, halves[0], portions);
    l->lower = share_of(plan, halves[1], PORTIONS - portions);
    l->teams = l->upper.teams + l->lower.teams;
    return ferry_describe(plan, "teams %d and %d; widths %d and %d", l->upper.teams, l->lower.teams,
                          l->upper.width, l->lower.width);
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_vector_rows, plan, operands, l->upper, l->lower);
}

const spmv_strategy ferry_spmv_vector_row = STRATEGY(
    "vector-row", .prepare = prepare, .rehearse = ferry_rehearse_layout, .multiply = multiply);
const spmv_strategy ferry_spmv_two_halves =
    STRATEGY("two-halves", .prepare = prepare_halves, .rehearse = ferry_rehearse_layout,
             .multiply = multiply);
