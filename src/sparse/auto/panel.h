/* A range of a matrix's columns in sliced form. Most matrices are one panel. */
#ifndef FERRY_SPARSE_AUTO_PANEL_H
#define FERRY_SPARSE_AUTO_PANEL_H

#include "sparse/auto/planning_kernels.h"
#include "sparse/plan.h"

typedef struct {
    positions starts, ends; /* of its part of each row */
    slice_totals totals;
    uint64_t *records;
    slice *slices;
    uint16_t *indices;
    void *values, *piece_sums;
    int32_t *arrivals;
} panel;

/* Lays out a panel whose starts and ends are set, all but its values. */
ferry_status ferry_lay_out_panel(ferry_spmv_plan *plan, slicing rules, panel *made);

ferry_status ferry_fill_panel(const ferry_spmv_plan *plan, slicing rules, const panel *part);

ferry_status ferry_multiply_panel(const ferry_spmv_plan *plan, slicing rules, const panel *part,
                                  const spmv_operands *operands);

/* The launches of those three, for a panel of all columns whose rows are equally long. */
ferry_status ferry_rehearse_panel(const ferry_spmv_plan *plan, slicing rules);

void ferry_add_totals(slice_totals *sums, slice_totals more);

#endif
