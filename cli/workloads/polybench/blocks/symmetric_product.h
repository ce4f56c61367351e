/* Products whose result is symmetric, from little more than half of the multiplications. */
#ifndef POLYBENCH_SYMMETRIC_PRODUCT_H
#define POLYBENCH_SYMMETRIC_PRODUCT_H

#include "workloads/polybench/blocks/product.h"

/* The odd pitch spreads a tile's column over the banks of scratch. */
enum { MIRROR_SIDE = 32, MIRROR_PITCH = 33, MIRROR_TILE = MIRROR_SIDE * MIRROR_PITCH };

/* C = S + beta C, where S is P + P' if `adds`, and otherwise P's lower triangle with its mirror
 * image. A team takes two tiles that mirror each other, so P may be C. */
FERRY_KERNEL(TYPED(mirror_tiles), (ferry_index, n), (int, adds), (FERRY_INOUT(real), p),
             (real, beta), (FERRY_INOUT(real), c))
{
    FERRY_SCRATCH(real, below, MIRROR_TILE);
    FERRY_SCRATCH(real, above, MIRROR_TILE);
    FERRY_TEAMS(team) {
        ferry_index count = divide_up(n, MIRROR_SIDE), y = team / count, x = team % count;
        /* Of each pair's two teams one works, in a chequer that spreads them evenly. */
        if (x != y && (x < y) == (x + y) % 2)
            continue;
        ferry_index top = greater(x, y) * MIRROR_SIDE, left = lesser(x, y) * MIRROR_SIDE;
        ferry_index rows = lesser(MIRROR_SIDE, n - top), cols = lesser(MIRROR_SIDE, n - left);
        FERRY_TEAM_FOR_2D(i, 0, rows, j, 0, cols)
            below[i * MIRROR_PITCH + j] = p[(top + i) * n + left + j];
        FERRY_TEAM_FOR_2D(j, 0, adds ? cols : 0, i, 0, rows)
            above[j * MIRROR_PITCH + i] = p[(left + j) * n + top + i];
        FERRY_TEAM_FOR_2D(i, 0, rows, j, 0, cols) {
            ferry_index own = i * MIRROR_PITCH + j, image = j * MIRROR_PITCH + i;
            real sum = adds ? below[own] + above[image] : below[x == y && j > i ? image : own];
            ferry_index at = (top + i) * n + left + j;
            c[at] = beta == 0 ? sum : sum + beta * c[at];
        }
        FERRY_TEAM_FOR_2D(j, 0, x == y ? 0 : cols, i, 0, rows) {
            real sum = below[i * MIRROR_PITCH + j] + (adds ? above[j * MIRROR_PITCH + i] : 0);
            ferry_index at = (left + j) * n + top + i;
            c[at] = beta == 0 ? sum : sum + beta * c[at];
        }
    }
}

#if FERRY_HOST_CODE
static ferry_status mirror(ferry_queue *queue, ferry_index n, bool adds, real *p, real beta,
                           real *c)
{
    ferry_index count = divide_up(n, MIRROR_SIDE);
    ferry_shape shape =
        ferry_with_scratch(ferry_teams(count * count, FERRY_AUTO), bytes_of(2 * MIRROR_TILE));
    return TYPED(mirror_tiles)(queue, shape, n, adds, p, beta, c);
}

/* C = alpha op(A) op(A)' + beta C, where op(A) is n x k. `work` is n x n, and may be C if beta
 * is 0. */
static ferry_status gram_product(ferry_queue *queue, ferry_operation on_a, ferry_index n,
                                 ferry_index k, real alpha, const real *a, real *work, real beta,
                                 real *c)
{
    bool is_plain = on_a == FERRY_NO_TRANSPOSE;
    ferry_index width = band_width(queue, n), stride = is_plain ? k : n;
    for (ferry_index first = 0; first < n; first += width) {
        const real *rest = a + (is_plain ? first * k : first);
        FERRY_TRY(real_gemm(queue, on_a, is_plain ? FERRY_TRANSPOSE : FERRY_NO_TRANSPOSE, n - first,
                            lesser(width, n - first), k, alpha, rest, stride, rest, stride, 0,
                            work + first * (n + 1), n));
    }
    return mirror(queue, n, false, work, beta, c);
}
#endif

#endif
