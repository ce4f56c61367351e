/* One pass over a matrix gives the dot products of its rows with x, and the sum of its rows times
 * their weights. A team takes a band of rows in a strip of columns. It leaves its parts of the
 * results in its strip's row of `dots`, and in its band's row of `sums`. */
#ifndef POLYBENCH_MATVEC_KERNELS_H
#define POLYBENCH_MATVEC_KERNELS_H

#include "workloads/indices.h"
#include "workloads/polybench/typed.h"

/* Dot products can be weights only if a strip is whole rows. */
enum { GIVEN_WEIGHTS, DOTS_AS_WEIGHTS };

typedef struct {
    ferry_index rows, cols, band_rows, strip_cols, strips, weighing;
} matvec_grid;

typedef struct {
    ferry_index top, bottom, left, width;
    ferry_index first_dot, first_sum; /* of row 0, and of column `left` */
} matvec_share;

FERRY_FORCE_INLINE matvec_share matvec_share_of(matvec_grid grid, ferry_index team)
{
    ferry_index band = team / grid.strips, strip = team % grid.strips;
    ferry_index top = band * grid.band_rows, left = strip * grid.strip_cols;
    matvec_share share = {top,
                          lesser(top + grid.band_rows, grid.rows),
                          left,
                          lesser(grid.strip_cols, grid.cols - left),
                          strip * grid.rows,
                          band * grid.cols + left};
    return share;
}

#define MATVEC_PARAMETERS                                                                     \
    (matvec_grid, grid), (FERRY_IN(real), a), (FERRY_IN(real), x), (FERRY_IN(real), weights), \
        (FERRY_OUT(real), dots), (FERRY_OUT(real), sums)

/* For GPUs: a row waits in the lanes' registers until its weight is known. A lane's elements are
 * 32 apart, so a team's size is a multiple of that. */
enum { MATVEC_HELD = 32 };
#define EACH_HELD(h) \
    FERRY_UNROLL     \
    for (int h = 0; h < MATVEC_HELD; h++)

/* Constant offsets from it let one address serve for all of a lane's elements. */
FERRY_FORCE_INLINE int first_held(ferry_index lane)
{
    return (int)lane / 32 * 32 * MATVEC_HELD + (int)lane % 32;
}

FERRY_FOR_GPUS
FERRY_KERNEL(TYPED(matvec_in_registers), MATVEC_PARAMETERS)
{
    FERRY_SCRATCH(real, shares, ferry_team_size());
    FERRY_SCRATCH(real, band_sums, ferry_team_size() * MATVEC_HELD);
    FERRY_TEAMS(team) {
        matvec_share share = matvec_share_of(grid, team);
        int width = (int)share.width;
        FERRY_TEAM_FOR(j, 0, width)
            band_sums[j] = 0;
        for (ferry_index i = share.top; i < share.bottom; i++) {
            FERRY_GLOBAL const real *row = a + i * grid.cols + share.left, *of_x = x + share.left;
            FERRY_PRIVATE(real, held[MATVEC_HELD]);
            FERRY_LANES(lane) {
                int first = first_held(lane), left = width - first;
                real dot = 0;
                EACH_HELD(h)
                FERRY_MINE(held[h]) =
                    32 * h < left ? FERRY_LOAD_STREAMING(real, row + first + 32 * h) : 0;
                EACH_HELD(h)
                dot += FERRY_MINE(held[h]) * (32 * h < left ? (of_x + first)[32 * h] : 0);
                shares[lane] = dot;
            }
            real dot = 0;
            FERRY_TEAM_REDUCE(lane, 0, ferry_team_size(), FERRY_SUM(real, dot))
                dot += shares[lane];
            FERRY_SINGLE dots[share.first_dot + i] = dot;
            real weight = grid.weighing == GIVEN_WEIGHTS ? weights[i] : dot;
            FERRY_LANES(lane) {
                EACH_HELD(h)
                (band_sums + first_held(lane))[32 * h] += weight * FERRY_MINE(held[h]);
            }
        }
        FERRY_TEAM_FOR(j, 0, width)
            sums[share.first_sum + j] = band_sums[j];
    }
}

/* For CPUs: four rows at a time. Those that wait for their weights are read again from the cache,
 * in the loop that brings in the next four, so that memory is never idle. */
enum { MATVEC_ROWS = 4 };

/* Beyond the band, its last row stands in. */
FERRY_FORCE_INLINE FERRY_GLOBAL const real *matvec_row(FERRY_GLOBAL const real *a, matvec_grid grid,
                                                       matvec_share share, ferry_index i)
{
    return a + greater(share.top, lesser(i, share.bottom - 1)) * grid.cols + share.left;
}

FERRY_KERNEL(TYPED(matvec_in_cache), MATVEC_PARAMETERS)
{
    FERRY_TEAMS(team) {
        matvec_share share = matvec_share_of(grid, team);
        FERRY_GLOBAL const real *of_x = x + share.left;
        FERRY_GLOBAL real *band_sums = sums + share.first_sum;
        ferry_index lag = grid.weighing == DOTS_AS_WEIGHTS ? MATVEC_ROWS : 0;
        FERRY_TEAM_FOR(j, 0, share.width)
            band_sums[j] = 0;
        for (ferry_index i = share.top; i < share.bottom + lag; i += MATVEC_ROWS) {
            FERRY_GLOBAL const real *fresh[MATVEC_ROWS], *ready[MATVEC_ROWS];
            real weight[MATVEC_ROWS], dot0 = 0, dot1 = 0, dot2 = 0, dot3 = 0;
            for (int r = 0; r < MATVEC_ROWS; r++) {
                ferry_index k = i - lag + r;
                fresh[r] = matvec_row(a, grid, share, i + r);
                ready[r] = matvec_row(a, grid, share, k);
                bool counts = k >= share.top && k < share.bottom;
                weight[r] = !counts ? 0 : lag ? dots[k] : weights[k];
            }
            FERRY_TEAM_REDUCE(j, 0, share.width, FERRY_SUM(real, dot0), FERRY_SUM(real, dot1),
                              FERRY_SUM(real, dot2), FERRY_SUM(real, dot3)) {
                dot0 += fresh[0][j] * of_x[j];
                dot1 += fresh[1][j] * of_x[j];
                dot2 += fresh[2][j] * of_x[j];
                dot3 += fresh[3][j] * of_x[j];
                band_sums[j] += weight[0] * ready[0][j] + weight[1] * ready[1][j] +
                                weight[2] * ready[2][j] + weight[3] * ready[3][j];
            }
            FERRY_TEAM_FOR(r, 0, lesser(MATVEC_ROWS, share.bottom - i))
                dots[share.first_dot + i + r] = r == 0   ? dot0
                                                : r == 1 ? dot1
                                                : r == 2 ? dot2
                                                         : dot3;
        }
    }
}

#endif
