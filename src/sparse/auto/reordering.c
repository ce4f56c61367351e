#include "sparse/auto/reordering.h"

#include "sparse/auto/reordering_kernels.h"

#include <ferry/sort.h>

/* A cluster is about the rows that share a first cache: those of a GPU's team, or of a window. The
 * rounds are enough for a surface. */
static ferry_status find_clusters(const ferry_spmv_plan *plan, int32_t *marks, int *cluster_bits)
{
    const device_csr *a = &plan->matrix;
    const bool is_gpu = plan->device->device_class == FERRY_GPU;
    const uint32_t cluster_rows = is_gpu ? 64 : 1024;
    FERRY_TRY(ferry_spmv_plant_seeds(plan->queue, ferry_range(a->rows), cluster_rows, marks));
    for (int32_t round = 0; round < (is_gpu ? 12 : 30); round++)
        FERRY_TRY(ferry_spmv_grow_clusters(plan->queue, ferry_range(a->rows), round,
                                           BOTH_WIDTHS(a->offsets), a->columns, marks));
    /* Rows that were not reached come last. */
    for (*cluster_bits = 1; (1 << *cluster_bits) - 1 < divide_up(a->rows, cluster_rows);)
        ++*cluster_bits;
    return FERRY_OK;
}

/* Even in a random graph, a row's cluster has the row, its parent and on average one child. */
static ferry_status are_tight(const ferry_spmv_plan *plan, const int32_t *marks, bool *verdict)
{
    enum { SAMPLED_ROWS = 4096, ALWAYS_INSIDE = 3 };
    const device_csr *a = &plan->matrix;
    const ferry_index drawn = lesser(a->rows, SAMPLED_ROWS);
    int64_t entries, inside;
    FERRY_TRY(ferry_spmv_judge_clusters(plan->queue, ferry_range(drawn), a->rows / drawn,
                                        BOTH_WIDTHS(a->offsets), a->columns, marks, &entries,
                                        &inside));
    *verdict = 5 * (inside - ALWAYS_INSIDE * drawn) > entries;
    return FERRY_OK;
}

/* The marks' array ends up with the places. */
static ferry_status order_by_cluster(ferry_spmv_plan *plan, int32_t *marks, int cluster_bits,
                                     reordering *found, panel *whole)
{
    const device_csr *a = &plan->matrix;
    int32_t *columns;
    found->places = marks;
    FERRY_TRY(PLAN_NEW(plan, &found->order, a->rows));
    const ferry_sort_options options = {
        .end_bit = cluster_bits, .sorted_values = found->order, .value_bytes = sizeof(int32_t)};
    FERRY_TRY(ferry_sort(plan->queue, FERRY_I32, a->rows, marks, NULL, &options));
    FERRY_TRY(ferry_new_spans(plan, 2 * a->rows, &whole->starts));
    whole->ends = positions_after(whole->starts, a->rows);
    FERRY_TRY(ferry_spmv_follow_order(plan->queue, ferry_range(a->rows), found->order,
                                      BOTH_WIDTHS(a->offsets), found->places, SPANS_OF(whole)));
    FERRY_TRY(PLAN_NEW(plan, &columns, a->entries));
    whole->rows = a->rows;
    whole->columns = columns;
    return ferry_spmv_renumber_columns(plan->queue, ferry_range(a->entries), found->places,
                                       a->columns, columns);
}

ferry_status ferry_try_reordering(ferry_spmv_plan *plan, reordering *found, panel *whole)
{
    const device_csr *a = &plan->matrix;
    bool pays;
    int32_t *marks;
    int cluster_bits;
    FERRY_TRY(PLAN_NEW(plan, &marks, a->rows));
    FERRY_TRY(find_clusters(plan, marks, &cluster_bits));
    FERRY_TRY(are_tight(plan, marks, &pays));
    if (pays)
        return order_by_cluster(plan, marks, cluster_bits, found, whole);
    ferry_plan_release(plan, marks);
    return FERRY_OK;
}
