/* Ferry's own strategy: it keeps a matrix in the format that suits it, as one or more panels. */
#include "sparse/auto/choice.h"
#include "sparse/auto/choice_kernels.h"
#include "sparse/auto/locality.h"
#include "sparse/auto/sums_kernels.h"
#include "sparse/strategies.h"

#include <stdio.h>
#include <string.h>

/* More would need room for sums that outweighs the matrix. */
enum { MAX_STACKED_VECTORS = 8 };

typedef struct {
    const panel_format *format;
    int panel_count;
    panel panels[MAX_PANELS];
    ferry_index stacked; /* how many narrow panels the one consists of, or 1 */
    void *stacked_sums;  /* of its rows */
} planned_matrix;

static positions after(positions array, ferry_index count)
{
    return (positions){array.narrow ? array.narrow + count : NULL,
                       array.wide ? array.wide + count : NULL};
}

/* Where the rows start in each of `count` panels, and then where they end. */
static ferry_status split_rows(ferry_spmv_plan *plan, ferry_index count, positions *splits)
{
    const device_csr *a = &plan->matrix;
    *splits = (positions){0};
    FERRY_TRY(a->offsets.wide ? PLAN_NEW(plan, &splits->wide, (count + 1) * a->rows)
                              : PLAN_NEW(plan, &splits->narrow, (count + 1) * a->rows));
    return ferry_spmv_split_rows(plan->queue, ferry_range(count + 1, a->rows), a->rows,
                                 divide_up(a->cols, count), BOTH_WIDTHS(a->offsets), a->columns,
                                 BOTH_WIDTHS(*splits));
}

static ferry_status stack_panels(ferry_spmv_plan *plan, planned_matrix *layout)
{
    const device_csr *a = &plan->matrix;
    panel *all = layout->panels;
    layout->format = &ferry_tiles_format;
    layout->panel_count = 1;
    all->rows = layout->stacked * a->rows;
    FERRY_TRY(split_rows(plan, layout->stacked, &all->starts));
    all->ends = after(all->starts, a->rows);
    return ferry_plan_allocate(plan, &layout->stacked_sums, all->rows, ferry_type_bytes(a->type));
}

static ferry_status place_panels_side_by_side(ferry_spmv_plan *plan, planned_matrix *layout)
{
    const device_csr *a = &plan->matrix;
    FERRY_TRY(ferry_choose_format(plan, &layout->format));
    FERRY_TRY(ferry_count_panels(plan, &layout->panel_count));
    positions splits = a->offsets;
    const ferry_index step = layout->panel_count > 1 ? a->rows : 1;
    if (layout->panel_count > 1)
        FERRY_TRY(split_rows(plan, layout->panel_count, &splits));
    for (int p = 0; p < layout->panel_count; p++)
        layout->panels[p] = (panel){.rows = a->rows,
                                    .starts = after(splits, p * step),
                                    .ends = after(splits, (p + 1) * step)};
    return FERRY_OK;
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
             layout->stacked > 1 ? "stacked"
             : panels > 1        ? "panels"
                                 : names[commonest]);
    snprintf(plan->description, sizeof plan->description,
             "%s in %d %s%s; %.2f bytes of index a value, %.1f%% padding", layout->format->units,
             panels, panels > 1 ? "panels" : "panel", mix, 2 * (double)all.indices / values,
             100 * (double)(all.values - plan->matrix.entries) / values);
}

static ferry_status prepare(ferry_spmv_plan *plan)
{
    planned_matrix *layout = plan->layout;
    FERRY_TRY(ferry_count_stacked_panels(plan, &layout->stacked));
    FERRY_TRY(layout->stacked > 1 ? stack_panels(plan, layout)
                                  : place_panels_side_by_side(plan, layout));
    for (int p = 0; p < layout->panel_count; p++)
        FERRY_TRY(layout->format->lay_out(plan, &layout->panels[p]));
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

static ferry_status add_diagonal(const ferry_spmv_plan *plan, double *diagonal)
{
    const planned_matrix *layout = plan->layout;
    for (int p = 0; p < layout->panel_count; p++)
        FERRY_TRY(layout->format->add_diagonal(plan, &layout->panels[p], diagonal));
    return FERRY_OK;
}

static const spmv_factors plain_product = {{1, 0}, {0, 0}};

static ferry_status fold_panels(const ferry_spmv_plan *plan, const void *sums,
                                const spmm_operands *into)
{
    enum { MOST_WAYS = 32 };
    const planned_matrix *layout = plan->layout;
    const device_csr *a = &plan->matrix;
    const ferry_index lanes = FOLD_WIDTH * lesser(MOST_WAYS, divide_up(layout->stacked, 16) * 4);
    const ferry_shape teams =
        ferry_teams(divide_up(a->rows * into->vectors, FOLD_WIDTH), (int)lanes);
    return BY_TYPE(a->type, ferry_spmv_fold_panels, plan->queue,
                   ferry_with_scratch(teams, (size_t)lanes * ferry_type_bytes(a->type)),
                   layout->stacked, a->rows, sums, into->factors, into->vectors, into->y,
                   into->y_stride);
}

static ferry_status multiply(const ferry_spmv_plan *plan, const spmv_operands *given)
{
    const planned_matrix *layout = plan->layout;
    if (layout->stacked > 1) {
        const spmv_operands into_sums = {plain_product, given->x, layout->stacked_sums, NULL};
        FERRY_TRY(layout->format->multiply(plan, layout->panels, &into_sums));
        return fold_panels(plan, layout->stacked_sums,
                           &(spmm_operands){given->factors, 1, .y = given->y, .y_stride = 1});
    }
    spmv_operands operands = *given;
    for (int p = 0; p < layout->panel_count; p++) {
        operands.dots = p == layout->panel_count - 1 ? given->dots : NULL;
        FERRY_TRY(layout->format->multiply(plan, &layout->panels[p], &operands));
        operands.factors.beta = ferry_c64_make(1, 0);
    }
    return FERRY_OK;
}

/* The sums of pieces come first, and then those of a stack's rows. */
static ferry_index room_for_vectors(const ferry_spmv_plan *plan, int32_t vectors)
{
    const planned_matrix *layout = plan->layout;
    ferry_index pieces = 0;
    for (int p = 0; p < layout->panel_count; p++)
        pieces = greater(pieces, layout->panels[p].totals.pieces);
    return layout->stacked > 1
               ? (pieces + layout->panels->rows) * lesser(vectors, MAX_STACKED_VECTORS)
               : pieces * vectors;
}

static ferry_status multiply_panel_by_vectors(const ferry_spmv_plan *plan, const panel *part,
                                              const spmm_operands *block)
{
    const planned_matrix *layout = plan->layout;
    FERRY_TRY(layout->format->multiply_vectors(plan, part, block));
    if (part->totals.pieces == 0)
        return FERRY_OK;
    return BY_TYPE(plan->matrix.type, ferry_spmm_add_pieces, plan->queue,
                   ferry_teams(part->totals.pieces, FERRY_AUTO), part->pieces, block->room,
                   block->factors, block->vectors, block->y, block->y_stride);
}

static ferry_status multiply_stack_by_vectors(const ferry_spmv_plan *plan,
                                              const spmm_operands *given)
{
    const planned_matrix *layout = plan->layout;
    const ferry_index each = (ferry_index)ferry_type_bytes(plan->matrix.type);
    for (int32_t first = 0; first < given->vectors; first += MAX_STACKED_VECTORS) {
        spmm_operands run = *given;
        run.vectors = (int32_t)lesser(given->vectors - first, MAX_STACKED_VECTORS);
        run.x = (const char *)given->x + first * each;
        run.y = (char *)given->y + first * each;
        spmm_operands into_sums = run;
        into_sums.factors = plain_product;
        into_sums.y = (char *)run.room + layout->panels->totals.pieces * run.vectors * each;
        into_sums.y_stride = run.vectors;
        FERRY_TRY(multiply_panel_by_vectors(plan, layout->panels, &into_sums));
        FERRY_TRY(fold_panels(plan, into_sums.y, &run));
    }
    return FERRY_OK;
}

static ferry_status multiply_vectors(const ferry_spmv_plan *plan, const spmm_operands *given)
{
    const planned_matrix *layout = plan->layout;
    if (layout->stacked > 1)
        return multiply_stack_by_vectors(plan, given);
    spmm_operands block = *given;
    for (int p = 0; p < layout->panel_count; p++) {
        FERRY_TRY(multiply_panel_by_vectors(plan, &layout->panels[p], &block));
        block.factors.beta = ferry_c64_make(1, 0);
    }
    return FERRY_OK;
}

const spmv_strategy ferry_spmv_auto = {.name = "auto",
                                       .layout_bytes = sizeof(planned_matrix),
                                       .prepare = prepare,
                                       .rehearse = rehearse,
                                       .take_values = take_values,
                                       .add_diagonal = add_diagonal,
                                       .multiply = multiply,
                                       .multiply_vectors = multiply_vectors,
                                       .room_for_vectors = room_for_vectors};
