/* What the kernels of all formats have in common. A format cuts a panel into units, which are its
 * slices, tiles or windows, and a row that is too long for one unit into pieces. */
#ifndef FERRY_SPARSE_AUTO_TERMS_H
#define FERRY_SPARSE_AUTO_TERMS_H

#include "sparse/kernel_terms.h"

/* How values have their columns stored, as a plan tells its user. */
enum { ON_DIAGONALS, WITH_SHARED_INDICES, WITH_16_BITS, WITH_32_BITS, IN_PIECES, ENCODINGS };

/* What the units of some rows take. Values include padding, and indices count 16 bits. */
typedef struct {
    int64_t units, pieces, values, indices;
    int64_t values_by_encoding[ENCODINGS];
} unit_totals;

/* How a tile's or a window's columns become codes. */
typedef enum {
    DIRECT_CODES, /* of 16 bits: the distance from the lowest column */
    PAGED_CODES,  /* of 16 bits: the number of a page, which is a run of columns, and a place in it
                   */
    WIDE_CODES    /* the column itself */
} column_coding;

/* A row's pieces are adjacent units. Each leaves its sum by its own index among all pieces, and
 * counts itself in the first's `arrived`. The last to arrive adds them up in order. */
typedef struct {
    int32_t row, number, count, arrived;
} piece;

FERRY_FUNCTION void list_pieces(FERRY_GLOBAL piece *pieces, ferry_index row, ferry_index count)
{
    for (ferry_index number = 0; number < count; number++) {
        const piece next = {(int32_t)row, (int32_t)number, (int32_t)count, 0};
        pieces[number] = next;
    }
}

/* The entries of a row that belong to the panel. */
#define SPANS_IN POSITIONS_IN(starts), POSITIONS_IN(ends)
#define SPANS_PARAMETER POSITIONS_PARAMETER(starts), POSITIONS_PARAMETER(ends)
#define SPANS POSITIONS(starts), POSITIONS(ends)
#define SPAN_LENGTH(row) (POSITION(ends, row) - POSITION(starts, row))

/* The last parameters of a product. With `has_dots`, each unit leaves in `dots` the dot product
 * of x and the new y over its rows. That of a cut row goes to its first unit. */
#define PRODUCT_TERMS(T)                                                                 \
    (FERRY_INOUT(piece), pieces), (FERRY_INOUT(T), piece_sums), (spmv_factors, factors), \
        (FERRY_IN(T), x), (FERRY_INOUT(T), y), (FERRY_CONSTANT_ARG(int), has_dots),      \
        (FERRY_OUT(double), dots)

/* The same for up to MAX_VECTORS vectors, stored by rows. Pieces only leave their sums. */
#define BLOCK_TERMS(T)                                                                         \
    (FERRY_OUT(T), piece_sums), (spmv_factors, factors), (int32_t, vectors), (FERRY_IN(T), x), \
        (ferry_index, x_stride), (FERRY_INOUT(T), y), (ferry_index, y_stride)

/* The last parameters of a kernel that adds a real matrix's diagonal entries to an array. */
#define DIAGONAL_TERMS (FERRY_IN(piece), pieces), REALS_IN, (FERRY_INOUT(double), diagonal)

#endif
