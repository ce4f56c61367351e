/* A matrix as `auto` keeps it, and the launches that use it. */
#ifndef FERRY_SPARSE_AUTO_PRODUCTS_H
#define FERRY_SPARSE_AUTO_PRODUCTS_H

#include "sparse/auto/locality.h"
#include "sparse/auto/reordering.h"

/* A matrix that is stacked or reordered is one panel, whose sums are not yet y. */
typedef struct {
    const panel_format *format;
    int panel_count;
    panel panels[MAX_PANELS];
    ferry_index stacked; /* how many narrow panels the one consists of, or 1 */
    reordering reordered;
    void *sums, *reordered_x;
} planned_matrix;

/* The members of spmv_strategy. */
spmv_phase ferry_auto_multiply;
ferry_status ferry_auto_multiply_vectors(const ferry_spmv_plan *plan, const spmm_operands *given);
ferry_index ferry_auto_room_for_vectors(const ferry_spmv_plan *plan, int32_t vectors);
ferry_status ferry_auto_add_diagonal(const ferry_spmv_plan *plan, double *diagonal);

#endif
