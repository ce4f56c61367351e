/* The vectors of a product, as the typed kernels of all formats hand them around. */
#ifndef FERRY_SPARSE_AUTO_OPERANDS_H
#define FERRY_SPARSE_AUTO_OPERANDS_H

#include "sparse/auto/terms.h"
#include "sparse/scalar.h"

typedef struct {
    FERRY_GLOBAL piece *pieces;
    FERRY_GLOBAL scalar *piece_sums;
    spmv_factors factors;
    FERRY_GLOBAL const scalar *x;
    FERRY_GLOBAL scalar *y;
    int has_dots;
    FERRY_GLOBAL double *dots;
} product_terms;

typedef struct {
    FERRY_GLOBAL scalar *piece_sums;
    spmv_factors factors;
    int32_t vectors;
    FERRY_GLOBAL const scalar *x;
    ferry_index x_stride;
    FERRY_GLOBAL scalar *y;
    ferry_index y_stride;
} block_terms;

// clang-format off
#define GATHERED_PRODUCT_TERMS {pieces, piece_sums, factors, x, y, has_dots, dots}
#define GATHERED_BLOCK_TERMS {piece_sums, factors, vectors, x, x_stride, y, y_stride}
// clang-format on

/* Only real matrices have solvers. */
#ifdef COMPLEX
#define WANTS_DOTS(p) false
#define DOT_TERM(p, row) ((void)(p), (void)(row), 0.0)
#else
#define WANTS_DOTS(p) ((p)->has_dots != 0)
#define DOT_TERM(p, row) ((double)(p)->x[row] * (double)(p)->y[row])
#endif

/* Tells whether the piece is the last of its row to arrive. */
FERRY_FORCE_INLINE bool hand_in_piece(const product_terms *p, ferry_index index, scalar sum)
{
    FERRY_GLOBAL piece *first = p->pieces + index - p->pieces[index].number;
    hand_over(p->piece_sums + index, sum);
    ferry_fence();
    if (ferry_atomic_add(&first->arrived, 1) < first->count - 1)
        return false;
    ferry_atomic_store(&first->arrived, 0);
    ferry_fence();
    return true;
}

FERRY_FORCE_INLINE void finish_cut_row(const product_terms *p, ferry_index unit, ferry_index index,
                                       scalar sum)
{
    const ferry_index row = p->pieces[index].row;
    update(p->y + row, p->factors, sum);
    if (WANTS_DOTS(p))
        p->dots[unit - p->pieces[index].number] = DOT_TERM(p, row);
}

FERRY_FORCE_INLINE void group_finish_piece(FERRY_CONTEXT, const product_terms *p, ferry_index unit,
                                           ferry_index index, scalar sum)
{
    int32_t is_last = 0;
    FERRY_GROUP_BROADCAST(int32_t, is_last)
        is_last = hand_in_piece(p, index, sum);
    if (is_last) {
        FERRY_GLOBAL scalar *sums = p->piece_sums + index - p->pieces[index].number;
        const int32_t count = p->pieces[index].count;
        scalar of_row = zero();
        FERRY_GROUP_REDUCE(k, 0, count, SCALAR_SUM(of_row))
            of_row = plus(of_row, load_handed_over(sums + k));
        FERRY_GROUP_SINGLE finish_cut_row(p, unit, index, of_row);
    }
}

#endif
