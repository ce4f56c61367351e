/* A range of a matrix's columns, in one of the formats. Most matrices are one panel. */
#ifndef FERRY_SPARSE_AUTO_PANEL_H
#define FERRY_SPARSE_AUTO_PANEL_H

#include "sparse/auto/terms.h"
#include "sparse/plan.h"

typedef struct {
    ferry_index rows;       /* more than the matrix has, if it is stacked */
    positions starts, ends; /* of its part of each row */
    const int32_t *columns; /* until it is laid out */
    unit_totals totals;
    void *units, *records, *indices, *extras; /* as the format has them */
    void *values, *piece_sums;
    piece *pieces;
} panel;

typedef struct {
    const char *name, *units; /* as the report has them */

    /* Lays out a panel whose rows, spans and columns are set, all but its values. */
    ferry_status (*lay_out)(ferry_spmv_plan *plan, panel *made);

    /* The launches of that, for a panel without arrays whose rows are equally long. */
    ferry_status (*rehearse)(const ferry_spmv_plan *plan, panel *likely);

    ferry_status (*fill)(const ferry_spmv_plan *plan, const panel *part);
    ferry_status (*multiply)(const ferry_spmv_plan *plan, const panel *part,
                             const spmv_operands *operands);

    /* The operands' room takes the sums of pieces. */
    ferry_status (*multiply_vectors)(const ferry_spmv_plan *plan, const panel *part,
                                     const spmm_operands *block);

    /* The diagonal has an element for each of the panel's rows. */
    ferry_status (*add_diagonal)(const ferry_spmv_plan *plan, const panel *part, double *diagonal);
} panel_format;

extern const panel_format ferry_slices_format, ferry_tiles_format, ferry_windows_format;

/* The arguments for the parameter lists in terms.h. */
#define SPANS_OF(part) BOTH_WIDTHS((part)->starts), BOTH_WIDTHS((part)->ends)
#define PRODUCT_TERMS_OF(part, operands)                                                   \
    (part)->pieces, (part)->piece_sums, (operands)->factors, (operands)->x, (operands)->y, \
        (operands)->dots != NULL, (operands)->dots
#define BLOCK_TERMS_OF(block)                                                                     \
    (block)->room, (block)->factors, (block)->vectors, (block)->x, (block)->x_stride, (block)->y, \
        (block)->y_stride
#define DIAGONAL_TERMS_OF(plan, part, diagonal) \
    (part)->pieces, BOTH_PRECISIONS((plan)->matrix.type, (part)->values), diagonal

/* An array of positions that are as wide as the matrix's offsets. */
ferry_status ferry_new_spans(ferry_spmv_plan *plan, ferry_index count, positions *array);

static inline positions positions_after(positions array, ferry_index count)
{
    return (positions){array.narrow ? array.narrow + count : NULL,
                       array.wide ? array.wide + count : NULL};
}

/* How many of a panel's `rows` to plan together: a power of two, up to `most`. One lane cuts each
 * batch into units, so a few large batches would be most of the time to plan. */
int32_t ferry_batch_rows(const ferry_spmv_plan *plan, ferry_index rows, int32_t most,
                         ferry_index least_entries);

void ferry_add_totals(unit_totals *sums, unit_totals more);

/* Replaces the totals of each batch of rows, on the device, by the sums of those before it. Then
 * allocates the panel's units, values and pieces for the sums of all. */
ferry_status ferry_place_batches(ferry_spmv_plan *plan, ferry_index batches, unit_totals *totals,
                                 size_t unit_bytes, panel *made);

#endif
