/* The product of windows with several vectors: row by row, with the lanes across the vectors. */
#include "sparse/auto/operands.h"
#include "sparse/auto/windows/lanes.h"
#include "sparse/auto/windows/product_kernels.h"

enum { MOST_TURNS = MAX_VECTORS / SLICE_LANES };

/* Where a row's entries are, in a form that needs no branch on the kind of slice. */
typedef struct {
    FERRY_GLOBAL const uint16_t *pages, *codes;
    FERRY_GLOBAL const scalar *values, *x;
    ferry_index length, code_stride, value_stride, lane_bits, x_stride;
    int32_t coding;
} row_entries;

FERRY_FORCE_INLINE row_entries entries_of(const window_walk *at, FERRY_GLOBAL const scalar *values,
                                          const block_terms *b)
{
    const ferry_index base = at->w.base + (at->s.kind == SLICE_OF_DIAGONALS ? at->lane : 0);
    const row_entries row = {at->words + at->w.first_word,
                             at->words + codes_at(at->w) +
                                 (code_place(at, 0) << (at->w.coding == WIDE_CODES)),
                             values + value_place(at, 0),
                             b->x + base * b->x_stride,
                             at->length,
                             at->s.kind == SLICE_OF_NODES ? SLICE_LANES : 1,
                             at->s.height * SLICE_LANES,
                             at->s.kind == SLICE_OF_ONE_NODE ? 3 : 0,
                             b->x_stride,
                             at->w.coding};
    return row;
}

FERRY_FORCE_INLINE scalar value_of(const row_entries *row, ferry_index k)
{
    FERRY_GLOBAL const scalar *own =
        row->values + (k >> row->lane_bits) * row->value_stride + (k & ((1 << row->lane_bits) - 1));
    FERRY_PREFETCH(own + VALUES_AHEAD);
    return *own;
}

FERRY_FORCE_INLINE FERRY_GLOBAL const scalar *x_of(const row_entries *row, ferry_index k)
{
    return row->x +
           decoded(row->coding, row->pages, row->codes, k * row->code_stride) * row->x_stride;
}

/* For `turns` times as many vectors as there are lanes, from `first`. `turns` is a constant. */
FERRY_FORCE_INLINE void multiply_by_lanes(const row_entries *row, int32_t first, int32_t turns,
                                          spmv_factors factors, FERRY_GLOBAL scalar *y)
{
    lanes sums[MOST_TURNS], value, factor;
    EACH_OF(turn, turns)
        SET_LANES(sums[turn], zero());
    for (ferry_index k = 0; k < row->length; k++) {
        FERRY_GLOBAL const scalar *x = x_of(row, k) + first;
        const scalar own = value_of(row, k);
        SET_LANES(value, own);
        EACH_OF(turn, turns) {
            LOAD_LANES(factor, x + turn * SLICE_LANES);
            ADD_PRODUCTS(sums[turn], value, factor);
        }
    }
    EACH_OF(turn, turns)
        update_lanes(y + first + turn * SLICE_LANES, factors, &sums[turn]);
}

/* The same for fewer vectors than there are lanes. */
FERRY_FORCE_INLINE void multiply_by_few(const row_entries *row, int32_t first, int32_t vectors,
                                        spmv_factors factors, FERRY_GLOBAL scalar *y)
{
    scalar sums[SLICE_LANES];
    EACH_OF(vector, vectors)
        sums[vector] = zero();
    for (ferry_index k = 0; k < row->length; k++) {
        FERRY_GLOBAL const scalar *x = x_of(row, k) + first;
        const scalar value = value_of(row, k);
        EACH_OF(vector, vectors)
            sums[vector] = plus(sums[vector], times(value, x[vector]));
    }
    EACH_OF(vector, vectors)
        update(y + first + vector, factors, sums[vector]);
}

FERRY_FORCE_INLINE void multiply_row_by_block(const row_entries *row, int32_t vectors,
                                              spmv_factors factors, FERRY_GLOBAL scalar *y)
{
    if (vectors == MAX_VECTORS) {
        multiply_by_lanes(row, 0, MOST_TURNS, factors, y);
        return;
    }
    for (int32_t first = 0; first + SLICE_LANES <= vectors; first += SLICE_LANES)
        multiply_by_lanes(row, first, 1, factors, y);
    if (vectors & 4)
        multiply_by_few(row, vectors & -8, 4, factors, y);
    if (vectors & 2)
        multiply_by_few(row, vectors & -4, 2, factors, y);
    if (vectors & 1)
        multiply_by_few(row, vectors & -2, 1, factors, y);
}

/* Rows come in sorted order, which a core cannot guess. So the next window's are asked for. */
FERRY_FORCE_INLINE void multiply_window_by_block(window_walk at, SPANS_PARAMETER,
                                                 FERRY_GLOBAL const scalar *values,
                                                 const block_terms *b)
{
    const spmv_factors plain = {{1, 0}, {0, 0}};
    const bool is_piece = at.w.piece >= 0;
    const spmv_factors factors = is_piece ? plain : b->factors;
    for (ferry_index coming = (ferry_index)at.w.first_row + at.w.rows; next_row(&at, SPANS);
         coming++) {
        for (int32_t k = 0; k < b->vectors; k += 64 / (int32_t)sizeof(scalar)) {
            FERRY_PREFETCH(b->y + coming * b->y_stride + k);
            FERRY_PREFETCH(b->x + coming * b->x_stride + k);
        }
        const row_entries row = entries_of(&at, values, b);
        multiply_row_by_block(&row, b->vectors, factors,
                              is_piece ? b->piece_sums + (ferry_index)at.w.piece * b->vectors
                                       : b->y + at.row * b->y_stride);
    }
}

FERRY_SIZED_KERNEL(TYPED(ferry_spmm_windows), 1, WINDOWED_BLOCK_PRODUCT(scalar))
{
    FERRY_SCRATCH(int16_t, row_of_rank, WINDOW_SUMS);
    const block_terms b = GATHERED_BLOCK_TERMS;
    FERRY_TEAMS(share) {
        const ferry_index first = first_of_share(windows, split, share);
        const ferry_index end = first_of_share(windows, split, share + 1);
        FERRY_SINGLE
        {
            for (ferry_index which = first; which < end; which++)
                multiply_window_by_block(begin_walk(windows[which], words, pieces, row_of_rank),
                                         SPANS, values, &b);
        }
    }
}
