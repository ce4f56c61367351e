/* A lane sums each row. Short rows first pass through scratch. */
#include "runtime/types.h"
#include "sparse/strategies/layout.h"

static bool is_staged(const ferry_spmv_plan *plan)
{
    return mean_length(plan) < X_SLOTS;
}

static ferry_status prepare_staged(ferry_spmv_plan *plan)
{
    layout *l = plan->layout;
    size_t lane_bytes = X_SLOTS * (ferry_type_bytes(plan->matrix.type) + sizeof(int32_t));
    l->lanes = ferry_fitting_lanes(plan, 512, lane_bytes);
    l->scratch_bytes = (size_t)l->lanes * lane_bytes;
    l->teams = divide_up(plan->matrix.rows, l->lanes);
    ferry_name_variant(plan, "staged");
    return ferry_describe(plan, "a lane a row; rounds of %d entries", X_SLOTS * l->lanes);
}

static ferry_status prepare(ferry_spmv_plan *plan)
{
    if (is_staged(plan))
        return prepare_staged(plan);
    ferry_layout_team(plan, 1024, 0);
    ferry_layout_striding(plan, 128, 1);
    ferry_name_variant(plan, "direct");
    return ferry_describe(plan, "a lane a row");
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    if (is_staged(plan))
        return BY_TYPE(plan->matrix.type, ferry_spmv_staged_rows, plan->queue,
                       ferry_layout_shape(plan), CSR_ARGUMENTS(plan, operands));
    return LAUNCH(ferry_spmv_lane_rows, plan, operands, (int32_t)l->teams);
}

const spmv_strategy ferry_spmv_thread_row = STRATEGY(
    "thread-row", .prepare = prepare, .rehearse = ferry_rehearse_layout, .multiply = multiply);
