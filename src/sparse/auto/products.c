#include "sparse/auto/products.h"

#include "runtime/queue.h"
#include "sparse/auto/sums_kernels.h"

/* More would need room for sums that outweighs the matrix. */
enum { MAX_STACKED_VECTORS = 8 };

static const spmv_factors plain_product = {{1, 0}, {0, 0}};

static ferry_status fold_panels(const ferry_spmv_plan *plan, ferry_type type, const void *sums,
                                const spmm_operands *into)
{
    enum { MOST_WAYS = 32 };
    const planned_matrix *layout = plan->layout;
    const device_csr *a = &plan->matrix;
    const ferry_index lanes = FOLD_WIDTH * lesser(MOST_WAYS, divide_up(layout->stacked, 16) * 4);
    const ferry_shape teams =
        ferry_teams(divide_up(a->rows * into->vectors, FOLD_WIDTH), (int)lanes);
    return BY_TYPE(type, ferry_spmv_fold_panels, plan->queue,
                   ferry_with_scratch(teams, (size_t)lanes * ferry_type_bytes(type)),
                   layout->stacked, a->rows, sums, into->factors, into->vectors, into->y,
                   into->y_stride);
}

static ferry_status permute(const ferry_spmv_plan *plan, ferry_type type, const int32_t *sources,
                            spmm_operands block)
{
    const device_csr *a = &plan->matrix;
    if (block.x_stride == 1 && block.y_stride == 1)
        return BY_TYPE(type, ferry_spmv_pick_elements, plan->queue, ferry_range(a->rows), sources,
                       block.x, block.factors, block.y);
    return BY_TYPE(type, ferry_spmv_pick_rows, plan->queue, ferry_range(a->rows, block.vectors),
                   sources, block.x, block.x_stride, block.factors, block.y, block.y_stride);
}

static ferry_status reorder_x(const ferry_spmv_plan *plan, const spmm_operands *given, void *to)
{
    const planned_matrix *layout = plan->layout;
    return permute(plan, plan->matrix.type, layout->reordered.order,
                   (spmm_operands){plain_product, given->vectors, given->x, to, given->x_stride,
                                   given->vectors, NULL});
}

static ferry_status finish_sums(const ferry_spmv_plan *plan, ferry_type type, const void *sums,
                                const spmm_operands *into)
{
    const planned_matrix *layout = plan->layout;
    if (layout->stacked > 1)
        return fold_panels(plan, type, sums, into);
    return permute(plan, type, layout->reordered.places,
                   (spmm_operands){into->factors, into->vectors, sums, into->y, into->vectors,
                                   into->y_stride, NULL});
}

/* x'y is the same in any order. */
static ferry_status multiply_into_sums(const ferry_spmv_plan *plan, const spmv_operands *given)
{
    const planned_matrix *layout = plan->layout;
    const spmm_operands one = {given->factors, 1, given->x, given->y, 1, 1, NULL};
    spmv_operands into_sums = {plain_product, given->x, layout->sums, given->dots};
    if (layout->reordered_x) {
        FERRY_TRY(reorder_x(plan, &one, layout->reordered_x));
        into_sums.x = layout->reordered_x;
    }
    FERRY_TRY(layout->format->multiply(plan, layout->panels, &into_sums));
    return finish_sums(plan, plan->matrix.type, layout->sums, &one);
}

ferry_status ferry_auto_multiply(const ferry_spmv_plan *plan, const spmv_operands *given)
{
    const planned_matrix *layout = plan->layout;
    if (layout->sums)
        return multiply_into_sums(plan, given);
    spmv_operands operands = *given;
    for (int p = 0; p < layout->panel_count; p++) {
        operands.dots = p == layout->panel_count - 1 ? given->dots : NULL;
        FERRY_TRY(layout->format->multiply(plan, &layout->panels[p], &operands));
        operands.factors.beta = ferry_c64_make(1, 0);
    }
    return FERRY_OK;
}

static int32_t vectors_at_once(const planned_matrix *layout, int32_t vectors)
{
    return layout->stacked > 1 ? (int32_t)lesser(vectors, MAX_STACKED_VECTORS) : vectors;
}

/* The sums of pieces come first, then those of the panel's rows, and then x in the plan's order. */
ferry_index ferry_auto_room_for_vectors(const ferry_spmv_plan *plan, int32_t vectors)
{
    const planned_matrix *layout = plan->layout;
    ferry_index rows = 0;
    for (int p = 0; p < layout->panel_count; p++)
        rows = greater(rows, layout->panels[p].totals.pieces);
    rows += layout->sums ? layout->panels->rows : 0;
    rows += layout->reordered_x ? plan->matrix.cols : 0;
    return rows * vectors_at_once(layout, vectors);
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

static ferry_status multiply_vectors_into_sums(const ferry_spmv_plan *plan,
                                               const spmm_operands *run)
{
    const planned_matrix *layout = plan->layout;
    const ferry_index row_bytes = run->vectors * (ferry_index)ferry_type_bytes(plan->matrix.type);
    char *sums = (char *)run->room + layout->panels->totals.pieces * row_bytes;
    spmm_operands into_sums = {plain_product, run->vectors, run->x,   sums,
                               run->x_stride, run->vectors, run->room};
    if (layout->reordered_x) {
        char *x = sums + layout->panels->rows * row_bytes;
        FERRY_TRY(reorder_x(plan, run, x));
        into_sums.x = x;
        into_sums.x_stride = run->vectors;
    }
    FERRY_TRY(multiply_panel_by_vectors(plan, layout->panels, &into_sums));
    return finish_sums(plan, plan->matrix.type, sums, run);
}

ferry_status ferry_auto_multiply_vectors(const ferry_spmv_plan *plan, const spmm_operands *given)
{
    const planned_matrix *layout = plan->layout;
    spmm_operands run = *given;
    if (!layout->sums) {
        for (int p = 0; p < layout->panel_count; p++) {
            FERRY_TRY(multiply_panel_by_vectors(plan, &layout->panels[p], &run));
            run.factors.beta = ferry_c64_make(1, 0);
        }
        return FERRY_OK;
    }
    const ferry_index each = (ferry_index)ferry_type_bytes(plan->matrix.type);
    for (int32_t first = 0; first < given->vectors; first += run.vectors) {
        run.vectors = vectors_at_once(layout, given->vectors - first);
        run.x = (const char *)given->x + first * each;
        run.y = (char *)given->y + first * each;
        FERRY_TRY(multiply_vectors_into_sums(plan, &run));
    }
    return FERRY_OK;
}

static ferry_status add_diagonal_by_sums(const ferry_spmv_plan *plan, double *sums,
                                         double *diagonal)
{
    const planned_matrix *layout = plan->layout;
    FERRY_TRY(ferry_fill(plan->queue, sums, layout->panels->rows, &(double){0}, sizeof(double)));
    FERRY_TRY(layout->format->add_diagonal(plan, layout->panels, sums));
    return finish_sums(plan, FERRY_F64, sums,
                       &(spmm_operands){{{1, 0}, {1, 0}}, 1, .y = diagonal, .y_stride = 1});
}

ferry_status ferry_auto_add_diagonal(const ferry_spmv_plan *plan, double *diagonal)
{
    const planned_matrix *layout = plan->layout;
    if (!layout->sums) {
        for (int p = 0; p < layout->panel_count; p++)
            FERRY_TRY(layout->format->add_diagonal(plan, &layout->panels[p], diagonal));
        return FERRY_OK;
    }
    void *buffer;
    FERRY_TRY(
        ferry_borrow_buffer(plan->queue, (size_t)layout->panels->rows * sizeof(double), &buffer));
    const ferry_status status = add_diagonal_by_sums(plan, buffer, diagonal);
    ferry_return_buffer(plan->queue);
    return status;
}
