/* Ferry's own strategy: it keeps a matrix in the format that suits it, as one or more panels. */
#include "sparse/auto/choice.h"
#include "sparse/auto/choice_kernels.h"
#include "sparse/auto/products.h"
#include "sparse/strategies.h"

#include <stdio.h>
#include <string.h>

/* Where the rows start in each of `count` panels, and then where they end. */
static ferry_status split_rows(ferry_spmv_plan *plan, ferry_index count, positions *splits)
{
    const device_csr *a = &plan->matrix;
    FERRY_TRY(ferry_new_spans(plan, (count + 1) * a->rows, splits));
    return ferry_spmv_split_rows(plan->queue, ferry_range(count + 1, a->rows), a->rows,
                                 divide_up(a->cols, count), BOTH_WIDTHS(a->offsets), a->columns,
                                 BOTH_WIDTHS(*splits));
}

static ferry_status stack_panels(ferry_spmv_plan *plan, planned_matrix *layout)
{
    const device_csr *a = &plan->matrix;
    panel *all = layout->panels;
    layout->format = &ferry_tiles_format;
    all->rows = layout->stacked * a->rows;
    all->columns = a->columns;
    FERRY_TRY(split_rows(plan, layout->stacked, &all->starts));
    all->ends = positions_after(all->starts, a->rows);
    return ferry_plan_allocate(plan, &layout->sums, all->rows, ferry_type_bytes(a->type));
}

static ferry_status place_panels_side_by_side(ferry_spmv_plan *plan, planned_matrix *layout,
                                              double scatter)
{
    const device_csr *a = &plan->matrix;
    FERRY_TRY(ferry_count_panels(plan, &layout->panel_count));
    FERRY_TRY(ferry_choose_format(plan, layout->panel_count > 1 ? 0 : scatter, &layout->format));
    positions splits = a->offsets;
    const ferry_index step = layout->panel_count > 1 ? a->rows : 1;
    if (layout->panel_count > 1)
        FERRY_TRY(split_rows(plan, layout->panel_count, &splits));
    for (int p = 0; p < layout->panel_count; p++)
        layout->panels[p] = (panel){.rows = a->rows,
                                    .starts = positions_after(splits, p * step),
                                    .ends = positions_after(splits, (p + 1) * step),
                                    .columns = a->columns};
    return FERRY_OK;
}

static ferry_status make_panels(ferry_spmv_plan *plan, planned_matrix *layout)
{
    const size_t each = ferry_type_bytes(plan->matrix.type);
    layout->panel_count = 1;
    FERRY_TRY(ferry_count_stacked_panels(plan, &layout->stacked));
    if (layout->stacked > 1)
        return stack_panels(plan, layout);
    double scatter;
    FERRY_TRY(ferry_measure_scatter(plan, &scatter));
    if (scatter > 0.5 && plan->matrix.rows == plan->matrix.cols)
        FERRY_TRY(ferry_try_reordering(plan, &layout->reordered, layout->panels));
    if (!layout->reordered.order)
        return place_panels_side_by_side(plan, layout, scatter);
    FERRY_TRY(ferry_choose_format(plan, 0, &layout->format));
    FERRY_TRY(ferry_plan_allocate(plan, &layout->reordered_x, plan->matrix.cols, each));
    return ferry_plan_allocate(plan, &layout->sums, plan->matrix.rows, each);
}

static void describe(ferry_spmv_plan *plan, const planned_matrix *layout)
{
    unit_totals all = {0};
    for (int p = 0; p < layout->panel_count; p++)
        ferry_add_totals(&all, layout->panels[p].totals);
    static const char *const names[ENCODINGS] = {[ON_DIAGONALS] = "diagonal",
                                                 [WITH_SHARED_INDICES] = "shared",
                                                 [WITH_16_BITS] = "16-bit",
                                                 [WITH_32_BITS] = "32-bit",
                                                 [IN_PIECES] = "pieces"};
    const int64_t *shares = all.values_by_encoding;
    double values = (double)greater(all.values, 1);
    char mix[128] = "";
    int commonest = 0;
    for (int encoding = 0; encoding < ENCODINGS; encoding++) {
        size_t used = strlen(mix);
        if (shares[encoding] > 0)
            snprintf(mix + used, sizeof mix - used, "%s%.0f%% %s", used ? ", " : ": ",
                     100 * (double)shares[encoding] / values, names[encoding]);
        if (shares[encoding] > shares[commonest])
            commonest = encoding;
    }
    const int panels = (int)greater(layout->panel_count, layout->stacked);
    snprintf(plan->variant, sizeof plan->variant, "%s/%s", layout->format->name,
             layout->stacked > 1       ? "stacked"
             : layout->reordered.order ? "reordered"
             : panels > 1              ? "panels"
                                       : names[commonest]);
    snprintf(plan->description, sizeof plan->description,
             "%s%s in %d %s%s; %.2f bytes of index a value, %.1f%% padding", layout->format->units,
             layout->reordered.order ? ", reordered," : "", panels, panels > 1 ? "panels" : "panel",
             mix, 2 * (double)all.indices / values,
             100 * (double)(all.values - plan->matrix.entries) / values);
}

static ferry_status prepare(ferry_spmv_plan *plan)
{
    planned_matrix *layout = plan->layout;
    FERRY_TRY(make_panels(plan, layout));
    for (int p = 0; p < layout->panel_count; p++)
        FERRY_TRY(layout->format->lay_out(plan, &layout->panels[p]));
    if (layout->reordered.order)
        ferry_plan_release(plan, layout->panels->columns);
    if (layout->stacked == 1)
        plan->dot_parts = layout->panels[layout->panel_count - 1].totals.units;
    describe(plan, layout);
    return FERRY_OK;
}

static ferry_status rehearse(ferry_spmv_plan *plan)
{
    const panel_format *possible[3];
    FERRY_TRY(ferry_rehearse_choice(plan, possible));
    for (const panel_format **format = possible; *format; format++) {
        panel likely = {.rows = plan->matrix.rows,
                        .totals = {.units = 1, .values = plan->matrix.entries}};
        FERRY_TRY((*format)->rehearse(plan, &likely));
        FERRY_TRY((*format)->fill(plan, &likely));
        FERRY_TRY((*format)->multiply(plan, &likely, &(spmv_operands){0}));
    }
    return FERRY_OK;
}

static ferry_status take_values(const ferry_spmv_plan *plan)
{
    const planned_matrix *layout = plan->layout;
    for (int p = 0; p < layout->panel_count; p++)
        FERRY_TRY(layout->format->fill(plan, &layout->panels[p]));
    return FERRY_OK;
}

const spmv_strategy ferry_spmv_auto = {.name = "auto",
                                       .layout_bytes = sizeof(planned_matrix),
                                       .prepare = prepare,
                                       .rehearse = rehearse,
                                       .take_values = take_values,
                                       .add_diagonal = ferry_auto_add_diagonal,
                                       .multiply = ferry_auto_multiply,
                                       .multiply_vectors = ferry_auto_multiply_vectors,
                                       .room_for_vectors = ferry_auto_room_for_vectors};
