/* The launches for windows. See layout.h. */
#include "sparse/auto/panel.h"
#include "sparse/auto/windows/product_kernels.h"

#define WINDOWS_OF(part) (part)->units, (part)->indices, SPANS_OF(part)

/* Waking threads costs more than a small product does. */
static ferry_index count_shares(const ferry_spmv_plan *plan)
{
    enum { LEAST_COST = 8192 };
    const ferry_index cost = cost_before(plan->matrix.rows, plan->matrix.entries);
    return cost < 2 * LEAST_COST ? 1 : lesser(plan->compute_units, cost / LEAST_COST);
}

static ferry_shape team_to_a_share(const ferry_spmv_plan *plan, size_t scratch_bytes)
{
    return ferry_with_scratch(ferry_teams(count_shares(plan), 1), scratch_bytes);
}

static sharing split_of(const ferry_spmv_plan *plan, const panel *part)
{
    return (sharing){part->totals.units, count_shares(plan),
                     cost_before(part->rows, part->totals.values)};
}

static ferry_status cut_windows(const ferry_spmv_plan *plan, unit_totals *totals, const panel *made)
{
    const device_csr *a = &plan->matrix;
    return ferry_spmv_cut_windows(plan->queue, team_to_a_share(plan, sizeof(window_draft)), a->rows,
                                  count_shares(plan), BOTH_WIDTHS(a->offsets), SPANS_OF(made),
                                  made->columns, totals, made->units, made->indices, made->pieces);
}

static ferry_status lay_out(ferry_spmv_plan *plan, panel *made)
{
    enum { SPARE_WORDS = 2 * (CODES_AHEAD + SLICE_LANES) };
    unit_totals *totals;
    uint16_t *words;
    FERRY_TRY(PLAN_NEW(plan, &totals, count_shares(plan)));
    FERRY_TRY(cut_windows(plan, totals, made));
    FERRY_TRY(ferry_place_batches(plan, count_shares(plan), totals, sizeof(window), made));
    FERRY_TRY(PLAN_NEW(plan, &words, made->totals.indices + SPARE_WORDS));
    made->indices = words;
    FERRY_TRY(ferry_fill(plan->queue, words + made->totals.indices, SPARE_WORDS, &(uint16_t){0},
                         sizeof *words));
    FERRY_TRY(cut_windows(plan, totals, made));
    ferry_plan_release(plan, totals);
    return FERRY_OK;
}

static ferry_status rehearse(const ferry_spmv_plan *plan, panel *likely)
{
    return cut_windows(plan, NULL, likely);
}

static ferry_status fill(const ferry_spmv_plan *plan, const panel *part)
{
    return BY_TYPE(plan->matrix.type, ferry_spmv_fill_windows, plan->queue,
                   team_to_a_share(plan, WALKING_SCRATCH_BYTES), split_of(plan, part),
                   WINDOWS_OF(part), part->pieces, plan->matrix.values, part->values);
}

static ferry_status multiply(const ferry_spmv_plan *plan, const panel *part,
                             const spmv_operands *operands)
{
    const size_t scratch =
        WINDOW_SUMS * ferry_type_bytes(plan->matrix.type) + WALKING_SCRATCH_BYTES;
    /* A smaller x stays in the caches, and hints for it cost more than they save. */
    enum { CACHED_X_BYTES = 6 << 20 };
    const bool prefetches_x =
        (size_t)plan->matrix.cols * ferry_type_bytes(plan->matrix.type) > CACHED_X_BYTES;
    return BY_TYPE(plan->matrix.type, ferry_spmv_windows, plan->queue,
                   team_to_a_share(plan, scratch), split_of(plan, part), prefetches_x,
                   WINDOWS_OF(part), part->values, PRODUCT_TERMS_OF(part, operands));
}

static ferry_status multiply_vectors(const ferry_spmv_plan *plan, const panel *part,
                                     const spmm_operands *block)
{
    return BY_TYPE(plan->matrix.type, ferry_spmm_windows, plan->queue,
                   team_to_a_share(plan, WALKING_SCRATCH_BYTES), split_of(plan, part),
                   WINDOWS_OF(part), part->pieces, part->values, BLOCK_TERMS_OF(block));
}

static ferry_status add_diagonal(const ferry_spmv_plan *plan, const panel *part, double *diagonal)
{
    return ferry_windows_add_diagonal(
        plan->queue, ferry_with_scratch(ferry_teams(part->totals.units, 1), WALKING_SCRATCH_BYTES),
        WINDOWS_OF(part), DIAGONAL_TERMS_OF(plan, part, diagonal));
}

const panel_format ferry_windows_format = {.name = "sliced",
                                           .units = "slices of 8 lanes",
                                           .lay_out = lay_out,
                                           .rehearse = rehearse,
                                           .fill = fill,
                                           .multiply = multiply,
                                           .multiply_vectors = multiply_vectors,
                                           .add_diagonal = add_diagonal};
