#include "sparse/auto/panel.h"

#include "runtime/types.h"
#include "sparse/auto/product_kernels.h"

#include <stdlib.h>

enum { ARRAY_ALIGNMENT = 128, MIN_SHARE_VALUES = 4096, LONG_SLICE_STEPS = 9 };

void ferry_add_totals(slice_totals *sums, slice_totals more)
{
    sums->slices += more.slices;
    sums->values += more.values;
    sums->indices += more.indices;
    for (int sort = 0; sort < SLICE_SORTS; sort++)
        sums->values_by_sort[sort] += more.values_by_sort[sort];
}

static ferry_status sort_batches(const ferry_spmv_plan *plan, slicing rules, ferry_index batches,
                                 const panel *made)
{
    const device_csr *matrix = &plan->matrix;
    int32_t row_lanes = 2;
    while (row_lanes < GPU_SLICE_HEIGHT && matrix->entries / matrix->rows > 4 * row_lanes)
        row_lanes *= 2;
    ferry_shape shape = ferry_with_scratch(ferry_teams(batches, FERRY_AUTO), SORTING_SCRATCH_BYTES);
    return ferry_spmv_sort_batches(plan->queue, shape, rules, matrix->rows, row_lanes,
                                   BOTH_WIDTHS(made->starts), BOTH_WIDTHS(made->ends),
                                   matrix->columns, made->records);
}

static ferry_status cut_slices(const ferry_spmv_plan *plan, slicing rules, ferry_index batches,
                               slice_totals *totals, const panel *made)
{
    return ferry_spmv_cut_slices(plan->queue, ferry_teams(batches, 1), rules, plan->matrix.rows,
                                 BOTH_WIDTHS(made->starts), BOTH_WIDTHS(made->ends), made->records,
                                 totals, made->slices);
}

/* Replaces each batch's totals by the sums of those before it. */
static ferry_status sum_batches(ferry_queue *queue, ferry_index batches, slice_totals *totals,
                                slice_totals *sums)
{
    size_t bytes = (size_t)batches * sizeof *totals;
    slice_totals *host = malloc(bytes);
    if (!host)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a plan");
    ferry_status status = ferry_copy(queue, host, totals, bytes);
    for (ferry_index batch = 0; status == FERRY_OK && batch < batches; batch++) {
        slice_totals own = host[batch];
        host[batch] = *sums;
        ferry_add_totals(sums, own);
    }
    if (status == FERRY_OK)
        status = ferry_copy(queue, totals, host, bytes);
    free(host);
    return status;
}

static ferry_index aligned_bytes(ferry_index count, size_t element_bytes)
{
    return divide_up(count * (ferry_index)element_bytes, ARRAY_ALIGNMENT) * ARRAY_ALIGNMENT;
}

/* Allocations take much of a small matrix's planning time, so arrays share them. */
static ferry_status allocate_pair(ferry_spmv_plan *plan, ferry_index first_bytes,
                                  ferry_index second_bytes, void **first, void **second)
{
    FERRY_TRY(ferry_plan_allocate(plan, first, first_bytes + second_bytes + 1, 1));
    *second = (char *)*first + first_bytes;
    return FERRY_OK;
}

static ferry_status allocate_slices(ferry_spmv_plan *plan, panel *made)
{
    size_t value_bytes = ferry_type_bytes(plan->matrix.type);
    slice_totals totals = made->totals;
    void *slices, *indices, *arrivals;
    FERRY_TRY(ferry_plan_allocate(plan, &made->values, totals.values, value_bytes));
    FERRY_TRY(allocate_pair(plan, aligned_bytes(totals.slices, sizeof(slice)),
                            aligned_bytes(totals.indices + 2 * COLUMNS_AHEAD, sizeof(uint16_t)),
                            &slices, &indices));
    made->slices = slices;
    made->indices = indices;
    if (totals.values_by_sort[PIECE_SLICES] == 0)
        return FERRY_OK;
    FERRY_TRY(allocate_pair(plan, aligned_bytes(totals.slices, value_bytes),
                            aligned_bytes(totals.slices, sizeof(int32_t)), &made->piece_sums,
                            &arrivals));
    made->arrivals = arrivals;
    return ferry_fill(plan->queue, arrivals, totals.slices, &(int32_t){0}, sizeof(int32_t));
}

static ferry_status fill_indices(const ferry_spmv_plan *plan, slicing rules, const panel *made)
{
    return ferry_spmv_fill_indices(plan->queue, ferry_range(made->totals.slices, rules.height),
                                   rules, made->slices, made->records, BOTH_WIDTHS(made->starts),
                                   plan->matrix.columns, made->indices);
}

ferry_status ferry_lay_out_panel(ferry_spmv_plan *plan, slicing rules, panel *made)
{
    ferry_index rows = plan->matrix.rows, batches = divide_up(rows, rules.batch_rows);
    void *records, *totals;
    FERRY_TRY(allocate_pair(plan, aligned_bytes(rows, sizeof(uint64_t)),
                            aligned_bytes(batches, sizeof(slice_totals)), &records, &totals));
    made->records = records;
    FERRY_TRY(sort_batches(plan, rules, batches, made));
    FERRY_TRY(cut_slices(plan, rules, batches, totals, made));
    FERRY_TRY(sum_batches(plan->queue, batches, totals, &made->totals));
    FERRY_TRY(allocate_slices(plan, made));
    FERRY_TRY(cut_slices(plan, rules, batches, totals, made));
    return fill_indices(plan, rules, made);
}

ferry_status ferry_fill_panel(const ferry_spmv_plan *plan, slicing rules, const panel *part)
{
    return BY_TYPE(plan->matrix.type, ferry_spmv_fill_values, plan->queue,
                   ferry_range(part->totals.slices, rules.height), rules, part->slices,
                   part->records, BOTH_WIDTHS(part->starts), plan->matrix.values, part->values);
}

#define PRODUCT_ARGUMENTS                                                          \
    part->totals.slices, part->slices, part->records, part->indices, part->values, \
        part->piece_sums, part->arrivals, operands->factors, operands->x, operands->y

static ferry_status multiply_by_groups(const ferry_spmv_plan *plan, const panel *part,
                                       const spmv_operands *operands)
{
    ferry_index count = part->totals.slices;
    if (part->totals.values < count * GPU_SLICE_HEIGHT * LONG_SLICE_STEPS ||
        plan->device->max_team_size < LONG_SLICES_PER_TEAM * GPU_SLICE_HEIGHT)
        return BY_TYPE(plan->matrix.type, ferry_spmv_short_slices, plan->queue,
                       ferry_teams(divide_up(count, SHORT_SLICES_PER_TEAM), FERRY_AUTO),
                       PRODUCT_ARGUMENTS);
    return BY_TYPE(plan->matrix.type, ferry_spmv_long_slices, plan->queue,
                   ferry_teams(divide_up(count, LONG_SLICES_PER_TEAM), FERRY_AUTO),
                   PRODUCT_ARGUMENTS);
}

static ferry_status multiply_by_vectors(const ferry_spmv_plan *plan, slicing rules,
                                        const panel *part, const spmv_operands *operands)
{
    /* Waking threads costs more than a small product does. */
    ferry_index work = part->totals.values + part->totals.slices * rules.height;
    ferry_index shares = lesser(plan->compute_units, work / MIN_SHARE_VALUES + 1);
    return BY_TYPE(plan->matrix.type, ferry_spmv_slices_by_vectors, plan->queue,
                   ferry_teams(shares, 1), shares, PRODUCT_ARGUMENTS);
}

ferry_status ferry_multiply_panel(const ferry_spmv_plan *plan, slicing rules, const panel *part,
                                  const spmv_operands *operands)
{
    return rules.height == GPU_SLICE_HEIGHT ? multiply_by_groups(plan, part, operands)
                                            : multiply_by_vectors(plan, rules, part, operands);
}

ferry_status ferry_rehearse_panel(const ferry_spmv_plan *plan, slicing rules)
{
    const device_csr *matrix = &plan->matrix;
    const ferry_index batches = divide_up(matrix->rows, rules.batch_rows);
    const ferry_index steps = greater(1, lesser(matrix->entries / matrix->rows, rules.most_steps));
    /* Slices and indices share an allocation, which decides the form of a kernel that has both. */
    slice shared;
    const panel likely = {.totals = {.slices = divide_up(matrix->entries, steps * rules.height),
                                     .values = matrix->entries},
                          .slices = &shared,
                          .indices = (uint16_t *)&shared};
    FERRY_TRY(sort_batches(plan, rules, batches, &likely));
    FERRY_TRY(cut_slices(plan, rules, batches, NULL, &likely));
    FERRY_TRY(fill_indices(plan, rules, &likely));
    FERRY_TRY(ferry_fill_panel(plan, rules, &likely));
    return ferry_multiply_panel(plan, rules, &likely, &(spmv_operands){0});
}
