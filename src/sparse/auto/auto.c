/* Ferry's own strategy: how it slices a matrix, and in how many panels. See layout.h. */
#include "sparse/auto/locality.h"
#include "sparse/auto/panel.h"
#include "sparse/diagonal_kernels.h"
#include "sparse/strategies.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    slicing rules;
    int panel_count;
    panel panels[MAX_PANELS];
} sliced_matrix;

static int32_t clamp(ferry_index wanted, int32_t least, int32_t most)
{
    return (int32_t)greater(least, lesser(wanted, most));
}

/* One lane slices each batch, which for a small matrix would be most of the time to plan it. */
static int32_t gpu_batch_rows(const device_csr *matrix, bool is_small)
{
    enum { LEAST_ROWS = 64, SMALL_BATCH_ENTRIES = 4096 };
    int32_t rows = WINDOW_ROWS;
    while (is_small && rows > LEAST_ROWS &&
           rows * matrix->entries > SMALL_BATCH_ENTRIES * matrix->rows)
        rows /= 2;
    return rows;
}

static slicing choose_rules(const ferry_spmv_plan *plan)
{
    if (plan->device->device_class == FERRY_CPU)
        return (slicing){.height = CPU_SLICE_HEIGHT,
                         .batch_rows = WINDOW_ROWS,
                         .most_steps = 256,
                         .piece_entries = 4096};
    /* A slice's steps run one after another, so it has few unless there is work enough for every
     * lane that the device holds. Long slices would also leave it half idle at the end. */
    enum { LANES_PER_UNIT = 2048, FEWEST_STEPS = 4 };
    ferry_index steps = plan->matrix.entries / plan->compute_units / LANES_PER_UNIT;
    return (slicing){.height = GPU_SLICE_HEIGHT,
                     .batch_rows = gpu_batch_rows(&plan->matrix, steps < FEWEST_STEPS),
                     .most_steps = clamp(steps, FEWEST_STEPS, 48),
                     .piece_entries = GPU_SLICE_HEIGHT * clamp(steps, FEWEST_STEPS, 96)};
}

static positions after_first(positions array)
{
    return (positions){array.narrow ? array.narrow + 1 : NULL, array.wide ? array.wide + 1 : NULL};
}

static ferry_status split_off(ferry_spmv_plan *plan, int32_t column, panel *left)
{
    const device_csr *matrix = &plan->matrix;
    positions splits = {0};
    FERRY_TRY(matrix->offsets.wide ? PLAN_NEW(plan, &splits.wide, matrix->rows)
                                   : PLAN_NEW(plan, &splits.narrow, matrix->rows));
    left[1] = (panel){.starts = splits, .ends = left->ends};
    left->ends = splits;
    return ferry_spmv_split_rows(plan->queue, ferry_range(matrix->rows), column,
                                 BOTH_WIDTHS(left->starts), BOTH_WIDTHS(left[1].ends),
                                 matrix->columns, BOTH_WIDTHS(splits));
}

static void describe(ferry_spmv_plan *plan, const sliced_matrix *layout)
{
    slice_totals all = {0};
    for (int p = 0; p < layout->panel_count; p++)
        ferry_add_totals(&all, layout->panels[p].totals);
    static const char *const names[SLICE_SORTS] = {[DIAGONAL_SLICES] = "diagonal",
                                                   [SHARING_SLICES] = "shared",
                                                   [NARROW_SLICES] = "16-bit",
                                                   [WIDE_SLICES] = "32-bit",
                                                   [PIECE_SLICES] = "pieces"};
    double values = (double)greater(all.values, 1);
    char mix[128] = "";
    int commonest = 0;
    for (int sort = 0; sort < SLICE_SORTS; sort++) {
        size_t used = strlen(mix);
        if (all.values_by_sort[sort] > 0)
            snprintf(mix + used, sizeof mix - used, "%s%.0f%% %s", used ? ", " : ": ",
                     100 * (double)all.values_by_sort[sort] / values, names[sort]);
        if (all.values_by_sort[sort] > all.values_by_sort[commonest])
            commonest = sort;
    }
    snprintf(plan->variant, sizeof plan->variant, "sliced/%s",
             layout->panel_count > 1 ? "panels" : names[commonest]);
    snprintf(plan->description, sizeof plan->description,
             "slices of %d lanes in %d %s%s; %.2f bytes of index a value, %.1f%% padding",
             layout->rules.height, layout->panel_count,
             layout->panel_count > 1 ? "panels" : "panel", mix, 2 * (double)all.indices / values,
             100 * (double)(all.values - plan->matrix.entries) / values);
}

static ferry_status prepare(ferry_spmv_plan *plan)
{
    sliced_matrix *layout = plan->layout;
    const device_csr *matrix = &plan->matrix;
    layout->rules = choose_rules(plan);
    FERRY_TRY(ferry_count_panels(plan, &layout->panel_count));
    layout->panels[0] = (panel){.starts = matrix->offsets, .ends = after_first(matrix->offsets)};
    for (int p = 0; p < layout->panel_count; p++) {
        if (p + 1 < layout->panel_count)
            FERRY_TRY(split_off(plan, (int32_t)(matrix->cols * (p + 1) / layout->panel_count),
                                &layout->panels[p]));
        FERRY_TRY(ferry_lay_out_panel(plan, layout->rules, &layout->panels[p]));
    }
    describe(plan, layout);
    return FERRY_OK;
}

static ferry_status rehearse(ferry_spmv_plan *plan)
{
    return ferry_rehearse_panel(plan, choose_rules(plan));
}

static ferry_status take_values(const ferry_spmv_plan *plan)
{
    const sliced_matrix *layout = plan->layout;
    for (int p = 0; p < layout->panel_count; p++)
        FERRY_TRY(ferry_fill_panel(plan, layout->rules, &layout->panels[p]));
    return FERRY_OK;
}

static ferry_status add_diagonal(const ferry_spmv_plan *plan, double *diagonal)
{
    const sliced_matrix *layout = plan->layout;
    int32_t height = layout->rules.height;
    for (const panel *part = layout->panels; part < layout->panels + layout->panel_count; part++)
        FERRY_TRY(ferry_slices_add_diagonal(plan->queue, ferry_range(part->totals.slices, height),
                                            height, part->slices, part->records, part->indices,
                                            BOTH_PRECISIONS(plan->matrix.type, part->values),
                                            diagonal));
    return FERRY_OK;
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *given)
{
    const sliced_matrix *layout = plan->layout;
    spmv_operands operands = *given;
    for (int p = 0; p < layout->panel_count; p++) {
        FERRY_TRY(ferry_multiply_panel(plan, layout->rules, &layout->panels[p], &operands));
        operands.factors.beta = ferry_c64_make(1, 0);
    }
    return FERRY_OK;
}

const spmv_strategy ferry_spmv_auto = {.name = "auto",
                                       .layout_bytes = sizeof(sliced_matrix),
                                       .prepare = prepare,
                                       .rehearse = rehearse,
                                       .take_values = take_values,
                                       .add_diagonal = add_diagonal,
                                       .multiply = multiply};
