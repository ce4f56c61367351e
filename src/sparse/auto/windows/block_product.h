/* The product of windows with several vectors: row by row, with the lanes across the vectors. */
#include "sparse/auto/operands.h"
#include "sparse/auto/windows/lanes.h"
#include "sparse/auto/windows/product_kernels.h"

enum { MOST_TURNS = MAX_VECTORS / SLICE_LANES };

/* For `turns` times as many vectors as there are lanes. That is a constant. */
FERRY_FORCE_INLINE void sum_with_lanes(const window_walk *at, FERRY_GLOBAL const scalar *values,
                                       FERRY_GLOBAL const scalar *x, ferry_index x_stride,
                                       int32_t turns, scalar *totals)
{
    lanes sums[MOST_TURNS], value, factor;
    EACH_OF(turn, turns)
        SET_LANES(sums[turn], zero());
    for (int32_t k = 0; k < at->length; k++) {
        FERRY_GLOBAL const scalar *own = values + value_place(at, k);
        FERRY_GLOBAL const scalar *of_column = x + column_at(at, k) * x_stride;
        FERRY_PREFETCH(own + VALUES_AHEAD);
        SET_LANES(value, *own);
        EACH_OF(turn, turns) {
            LOAD_LANES(factor, of_column + turn * SLICE_LANES);
            ADD_PRODUCTS(sums[turn], value, factor);
        }
    }
    EACH_OF(turn, turns) {
        EACH_OF(lane, SLICE_LANES)
            totals[turn * SLICE_LANES + lane] = LANE(sums[turn], lane);
    }
}

/* The same for fewer vectors than there are lanes. */
FERRY_FORCE_INLINE void sum_with_few(const window_walk *at, FERRY_GLOBAL const scalar *values,
                                     FERRY_GLOBAL const scalar *x, ferry_index x_stride,
                                     int32_t vectors, scalar *totals)
{
    scalar sums[SLICE_LANES];
    EACH_OF(vector, vectors)
        sums[vector] = zero();
    for (int32_t k = 0; k < at->length; k++) {
        FERRY_GLOBAL const scalar *own = values + value_place(at, k);
        FERRY_GLOBAL const scalar *of_column = x + column_at(at, k) * x_stride;
        FERRY_PREFETCH(own + VALUES_AHEAD);
        EACH_OF(vector, vectors)
            sums[vector] = plus(sums[vector], times(*own, of_column[vector]));
    }
    EACH_OF(vector, vectors)
        totals[vector] = sums[vector];
}

FERRY_FORCE_INLINE void multiply_row_by_block(const window_walk *at,
                                              FERRY_GLOBAL const scalar *values,
                                              const block_terms *b)
{
    scalar sums[MAX_VECTORS];
    for (int32_t done = 0; done < b->vectors;) {
        const int32_t left = b->vectors - done;
        const int32_t now = left >= MAX_VECTORS   ? MAX_VECTORS
                            : left >= SLICE_LANES ? SLICE_LANES
                            : left >= 4           ? 4
                                                  : (int32_t)lesser(left, 2);
        if (now == MAX_VECTORS)
            sum_with_lanes(at, values, b->x, b->x_stride, MOST_TURNS, sums);
        else if (now == SLICE_LANES)
            sum_with_lanes(at, values, b->x + done, b->x_stride, 1, sums + done);
        else if (now == 4)
            sum_with_few(at, values, b->x + done, b->x_stride, 4, sums + done);
        else if (now == 2)
            sum_with_few(at, values, b->x + done, b->x_stride, 2, sums + done);
        else
            sum_with_few(at, values, b->x + done, b->x_stride, 1, sums + done);
        done += now;
    }
    if (at->w.piece >= 0) {
        for (int32_t vector = 0; vector < b->vectors; vector++)
            b->piece_sums[(ferry_index)at->w.piece * b->vectors + vector] = sums[vector];
    } else {
        for (int32_t vector = 0; vector < b->vectors; vector++)
            update(b->y + at->row * b->y_stride + vector, b->factors, sums[vector]);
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
            for (ferry_index which = first; which < end; which++) {
                window_walk at = begin_walk(windows[which], words, pieces, row_of_rank);
                while (next_row(&at, SPANS))
                    multiply_row_by_block(&at, values, &b);
            }
        }
    }
}
