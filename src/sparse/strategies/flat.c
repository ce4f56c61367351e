/* The entries are cut into equal tiles, whatever the rows. Groups add up the rows of a tile, or a
 * scan does. */
#include "sparse/strategies/layout.h"

enum { LANES = 1024 / LANE_PRODUCTS };

/* A last mark follows the tiles'. Even a matrix without entries has a tile, to update y. */
static ferry_status cut_tiles(ferry_spmv_plan *plan)
{
    const device_csr *a = &plan->matrix;
    layout *l = plan->layout;
    l->round_entries = LANE_PRODUCTS * l->lanes;
    l->teams = greater(divide_up(a->entries, l->round_entries), 1);
    FERRY_TRY(PLAN_NEW(plan, &l->carries.marks, l->teams + 1));
    const carry_mark first = {0, 0}, last = {(int32_t)a->rows, 0};
    FERRY_TRY(ferry_copy(plan->queue, l->carries.marks, &first, sizeof first));
    FERRY_TRY(ferry_copy(plan->queue, l->carries.marks + l->teams, &last, sizeof last));
    int64_t most = 1; /* which a rehearsal leaves */
    FERRY_TRY(ferry_spmv_mark_tiles(plan->queue, ferry_range(a->rows), BOTH_WIDTHS(a->offsets),
                                    l->round_entries, l->carries.marks, &most));
    return ferry_plan_carries(plan, l->teams, most);
}

static ferry_status prepare_sums(ferry_spmv_plan *plan)
{
    layout *l = ferry_layout_team(plan, LANES, LANE_PRODUCTS);
    FERRY_TRY(cut_tiles(plan));
    half halves[2];
    FERRY_TRY(ferry_find_halves(plan, halves));
    ferry_index length = greater(halves[0].mean_length, halves[1].mean_length);
    l->width = ferry_within_wave(plan, length <= 32 ? 1 : length <= 64 ? 4 : 16);
    return ferry_describe(plan, "width %d; tiles of %d entries", l->width, l->round_entries);
}

static ferry_status prepare_scans(ferry_spmv_plan *plan)
{
    layout *l = ferry_layout_team(plan, LANES, 0);
    FERRY_TRY(cut_tiles(plan));
    l->teams = ferry_resident_teams(plan, 512, l->teams);
    return ferry_describe(plan, "tiles of %d entries", l->round_entries);
}

static ferry_status multiply_by_sums(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_summed_tiles, plan, operands, plan->matrix.entries, l->carries.marks,
                  l->carries.sums, l->width);
}

static ferry_status multiply_by_scans(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    const layout *l = plan->layout;
    return LAUNCH(ferry_spmv_scanned_tiles, plan, operands, plan->matrix.entries, l->carries.marks,
                  l->carries.sums, (int32_t)l->teams);
}

/* The tile in which a row starts has applied beta. */
static ferry_status fix_up(const ferry_spmv_plan *plan, const spmv_operands *operands)
{
    spmv_operands adding = *operands;
    adding.factors.beta = ferry_c64_make(1, 0);
    return ferry_add_carries(plan, &adding);
}

const spmv_strategy ferry_spmv_flat =
    STRATEGY("flat", .prepare = prepare_sums, .rehearse = ferry_rehearse_layout,
             .multiply = multiply_by_sums, .fix_up = fix_up);
const spmv_strategy ferry_spmv_flat_segment_sum =
    STRATEGY("flat-segment-sum", .prepare = prepare_scans, .rehearse = ferry_rehearse_layout,
             .multiply = multiply_by_scans, .fix_up = fix_up);
