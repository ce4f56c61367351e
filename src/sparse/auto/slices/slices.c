/* The launches for slices. See layout.h. */
#include "sparse/auto/panel.h"
#include "sparse/auto/slices/product_kernels.h"

#define SLICES_OF(part) (part)->units, (part)->records, (part)->indices
#define SOURCES_OF(plan, part) \
    rules_for(plan), (part)->units, (part)->records, (part)->pieces, BOTH_WIDTHS((part)->starts)

static int32_t clamp(ferry_index wanted, int32_t least, int32_t most)
{
    return (int32_t)greater(least, lesser(wanted, most));
}

/* A slice's steps run one after another, so it has few unless there is work enough for every lane
 * that the device holds. Long slices would also leave it half idle at the end. */
static slicing rules_for(const ferry_spmv_plan *plan)
{
    enum { LANES_PER_UNIT = 2048, FEWEST_STEPS = 4, LEAST_BATCH_ENTRIES = 4096 };
    ferry_index steps = plan->matrix.entries / plan->compute_units / LANES_PER_UNIT;
    return (slicing){
        .batch_rows = ferry_batch_rows(plan, plan->matrix.rows, WINDOW_ROWS, LEAST_BATCH_ENTRIES),
        .most_steps = clamp(steps, FEWEST_STEPS, 48),
        .piece_entries = SLICE_HEIGHT * clamp(steps, FEWEST_STEPS, 96)};
}

static ferry_index count_batches(const ferry_spmv_plan *plan, const panel *part)
{
    return divide_up(part->rows, rules_for(plan).batch_rows);
}

static ferry_shape all_lanes(const panel *part)
{
    return ferry_range(part->totals.units, SLICE_HEIGHT);
}

static ferry_status sort_batches(const ferry_spmv_plan *plan, const panel *made)
{
    const device_csr *matrix = &plan->matrix;
    int32_t row_lanes = 2;
    while (row_lanes < SLICE_HEIGHT && matrix->entries / made->rows > 4 * row_lanes)
        row_lanes *= 2;
    const ferry_shape batches = ferry_teams(count_batches(plan, made), FERRY_AUTO);
    return ferry_spmv_sort_batches(plan->queue, ferry_with_scratch(batches, SORTING_SCRATCH_BYTES),
                                   rules_for(plan), made->rows, row_lanes, SPANS_OF(made),
                                   made->columns, made->records);
}

static ferry_status cut_slices(const ferry_spmv_plan *plan, unit_totals *totals, const panel *made)
{
    return ferry_spmv_cut_slices(plan->queue, ferry_teams(count_batches(plan, made), 1),
                                 rules_for(plan), made->rows, SPANS_OF(made), made->records, totals,
                                 made->units, made->pieces);
}

static ferry_status fill_indices(const ferry_spmv_plan *plan, const panel *made)
{
    return ferry_spmv_fill_indices(plan->queue, all_lanes(made), SOURCES_OF(plan, made),
                                   made->columns, made->indices);
}

static ferry_status lay_out(ferry_spmv_plan *plan, panel *made)
{
    const ferry_index batches = count_batches(plan, made);
    unit_totals *totals;
    FERRY_TRY(PLAN_NEW(plan, &totals, batches));
    FERRY_TRY(ferry_plan_allocate(plan, &made->records, made->rows, sizeof(uint64_t)));
    FERRY_TRY(sort_batches(plan, made));
    FERRY_TRY(cut_slices(plan, totals, made));
    FERRY_TRY(ferry_place_batches(plan, batches, totals, sizeof(slice), made));
    FERRY_TRY(ferry_plan_allocate(plan, &made->indices, made->totals.indices, sizeof(uint16_t)));
    FERRY_TRY(cut_slices(plan, totals, made));
    ferry_plan_release(plan, totals);
    return fill_indices(plan, made);
}

static ferry_status rehearse(const ferry_spmv_plan *plan, panel *likely)
{
    const ferry_index entries = plan->matrix.entries;
    const ferry_index steps = clamp(entries / likely->rows, 1, rules_for(plan).most_steps);
    likely->totals.units = divide_up(entries, steps * SLICE_HEIGHT);
    FERRY_TRY(sort_batches(plan, likely));
    FERRY_TRY(cut_slices(plan, NULL, likely));
    return fill_indices(plan, likely);
}

static ferry_status fill(const ferry_spmv_plan *plan, const panel *part)
{
    return BY_TYPE(plan->matrix.type, ferry_spmv_fill_slices, plan->queue, all_lanes(part),
                   SOURCES_OF(plan, part), plan->matrix.values, part->values);
}

static ferry_status multiply(const ferry_spmv_plan *plan, const panel *part,
                             const spmv_operands *operands)
{
    enum { LONG_SLICE_STEPS = 9 };
    const ferry_index count = part->totals.units;
    if (part->totals.values < count * SLICE_HEIGHT * LONG_SLICE_STEPS ||
        plan->device->max_team_size < LONG_SLICES_PER_TEAM * SLICE_HEIGHT)
        return BY_TYPE(plan->matrix.type, ferry_spmv_short_slices, plan->queue,
                       ferry_teams(divide_up(count, SHORT_SLICES_PER_TEAM), FERRY_AUTO), count,
                       SLICES_OF(part), part->values, PRODUCT_TERMS_OF(part, operands));
    return BY_TYPE(plan->matrix.type, ferry_spmv_long_slices, plan->queue,
                   ferry_teams(divide_up(count, LONG_SLICES_PER_TEAM), FERRY_AUTO), count,
                   SLICES_OF(part), part->values, PRODUCT_TERMS_OF(part, operands));
}

static ferry_status multiply_vectors(const ferry_spmv_plan *plan, const panel *part,
                                     const spmm_operands *block)
{
    const ferry_index count = part->totals.units;
    const size_t entry_bytes = ferry_type_bytes(plan->matrix.type) + sizeof(int32_t);
    const ferry_shape teams =
        ferry_with_scratch(ferry_teams(divide_up(count, SHORT_SLICES_PER_TEAM), FERRY_AUTO),
                           entry_bytes * SHORT_SLICES_PER_TEAM * STAGED_ENTRIES);
    if (block->vectors <= RUN_LANES)
        return BY_TYPE(plan->matrix.type, ferry_spmm_slices_by_few, plan->queue, teams, count,
                       SLICES_OF(part), part->values, BLOCK_TERMS_OF(block));
    return BY_TYPE(plan->matrix.type, ferry_spmm_slices_by_many, plan->queue, teams, count,
                   SLICES_OF(part), part->values, BLOCK_TERMS_OF(block));
}

static ferry_status add_diagonal(const ferry_spmv_plan *plan, const panel *part, double *diagonal)
{
    return ferry_slices_add_diagonal(plan->queue, all_lanes(part), SLICES_OF(part),
                                     DIAGONAL_TERMS_OF(plan, part, diagonal));
}

const panel_format ferry_slices_format = {.name = "sliced",
                                          .units = "slices of 32 lanes",
                                          .lay_out = lay_out,
                                          .rehearse = rehearse,
                                          .fill = fill,
                                          .multiply = multiply,
                                          .multiply_vectors = multiply_vectors,
                                          .add_diagonal = add_diagonal};
