/* A wavefront sums each row. The three strategies differ in how it adds up its lanes. */
#include "sparse/strategies/layout.h"

static ferry_status prepare(ferry_spmv_plan *plan, int teams, int lane_scalars, const char *method)
{
    const layout *l = ferry_layout_team(plan, 256, lane_scalars);
    ferry_layout_striding(plan, teams, ferry_within_wave(plan, l->lanes));
    return ferry_describe(plan, "width %d; %s", l->width, method);
}

static ferry_status prepare_pairs(ferry_spmv_plan *plan)
{
    return prepare(plan, 512, 0, "two entries a step");
}

static ferry_status prepare_scratch(ferry_spmv_plan *plan)
{
    return prepare(plan, 128, 1, "folded in scratch");
}

static ferry_status prepare_shuffles(ferry_spmv_plan *plan)
{
    return prepare(plan, 128, 0, "folded by shuffles");
}

static ferry_status multiply_pairs(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_paired_entries, plan, operands, (int32_t)l->teams, l->width);
}

static ferry_status multiply_in_scratch(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_scratch_fold, plan, operands, (int32_t)l->teams, l->width);
}

ferry_status ferry_multiply_by_waves(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_shuffle_fold, plan, operands, (int32_t)l->teams, l->width,
                  ferry_within_wave(plan, l->lanes), l->counter);
}

const spmv_strategy ferry_spmv_wavefront_row =
    STRATEGY("wavefront-row", .prepare = prepare_pairs, .multiply = multiply_pairs);
const spmv_strategy ferry_spmv_wavefront_row_lds =
    STRATEGY("wavefront-row-lds", .prepare = prepare_scratch, .multiply = multiply_in_scratch);
const spmv_strategy ferry_spmv_wavefront_row_reg =
    STRATEGY("wavefront-row-reg", .prepare = prepare_shuffles, .multiply = ferry_multiply_by_waves);
