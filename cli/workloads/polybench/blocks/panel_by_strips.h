/* A panel for CPUs. A team of one lane factorises the corner in scratch, and then solves its share
 * of the rows and columns a strip at a time, with one line of the strip in vector registers. */
#ifndef POLYBENCH_PANEL_BY_STRIPS_H
#define POLYBENCH_PANEL_BY_STRIPS_H

#include "workloads/polybench/blocks/panel.h"

enum { STRIPED_PANEL = 32, STRIP_WIDTH = 32 };

typedef struct {
    real corner[STRIPED_PANEL * STRIP_WIDTH], strip[STRIPED_PANEL * STRIP_WIDTH];
    real row_scales[STRIPED_PANEL], column_scales[STRIPED_PANEL];
} strip_scratch;

/* Copies rows x columns to a matrix whose element (i, j) is i * down + j * across from its first.
 */
FERRY_FORCE_INLINE void take_strip(FERRY_LOCAL real *restrict to, int down, int across,
                                   FERRY_GLOBAL const real *restrict from, ferry_index n, int rows,
                                   int columns)
{
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            to[i * down + j * across] = from[i * n + j];
}

FERRY_FORCE_INLINE void put_strip(FERRY_LOCAL const real *restrict from, int down, int across,
                                  FERRY_GLOBAL real *restrict to, ferry_index n, int rows,
                                  int columns)
{
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            to[i * n + j] = from[i * down + j * across];
}

FERRY_FUNCTION void factorise_corner(FERRY_LOCAL strip_scratch *s, int form, int pivots)
{
    for (int k = 0; k < pivots; k++) {
        FERRY_LOCAL real *pivot = s->corner + k * STRIP_WIDTH + k;
        pivot_scales scales = scales_of(form, *pivot);
        s->row_scales[k] = scales.row;
        s->column_scales[k] = scales.column;
        for (int j = 1; j < pivots - k; j++)
            pivot[j] *= scales.row;
        for (int i = 1; i < pivots - k; i++) {
            FERRY_LOCAL real *row = pivot + i * STRIP_WIDTH;
            real factor = *row = form == SYMMETRIC ? pivot[i] : *row * scales.column;
            for (int j = 1; j < pivots - k; j++)
                row[j] -= factor * pivot[j];
        }
    }
}

/* Forward substitution with the corner's lower triangle, or with the transpose of its upper one. */
FERRY_FUNCTION void solve_strip(FERRY_LOCAL strip_scratch *s, int down, int across,
                                FERRY_LOCAL const real *scales)
{
    enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(real), VECTORS = STRIP_WIDTH / WIDTH };
    typedef FERRY_VECTOR(real, WIDTH) reals;
    for (int i = 0; i < STRIPED_PANEL; i++) {
        reals rest[VECTORS];
        FERRY_UNROLL
        for (int v = 0; v < VECTORS; v++)
            rest[v] = FERRY_LOAD_SCRATCH(reals, s->strip + i * STRIP_WIDTH + v * WIDTH);
        for (int k = 0; k < i; k++) {
            real factor = s->corner[i * down + k * across];
            FERRY_UNROLL
            for (int v = 0; v < VECTORS; v++)
                rest[v] -=
                    factor * FERRY_LOAD_SCRATCH(reals, s->strip + k * STRIP_WIDTH + v * WIDTH);
        }
        FERRY_UNROLL
        for (int v = 0; v < VECTORS; v++)
            FERRY_STORE_SCRATCH(reals, s->strip + i * STRIP_WIDTH + v * WIDTH, scales[i] * rest[v]);
    }
}

FERRY_FUNCTION void solve_strips_at(FERRY_LOCAL strip_scratch *s, panel p, ferry_index start,
                                    FERRY_GLOBAL real *upper, FERRY_GLOBAL real *lower)
{
    FERRY_GLOBAL real *right = upper + p.first * p.n + start,
                      *below = lower + start * p.n + p.first;
    int width = (int)lesser(STRIP_WIDTH, p.n - start);
    take_strip(s->strip, STRIP_WIDTH, 1, right, p.n, STRIPED_PANEL, width);
    solve_strip(s, STRIP_WIDTH, 1, s->row_scales);
    put_strip(s->strip, STRIP_WIDTH, 1, right, p.n, STRIPED_PANEL, width);
    if (p.form != SYMMETRIC) {
        take_strip(s->strip, 1, STRIP_WIDTH, below, p.n, width, STRIPED_PANEL);
        solve_strip(s, 1, STRIP_WIDTH, s->column_scales);
    }
    put_strip(s->strip, 1, STRIP_WIDTH, below, p.n, width, STRIPED_PANEL);
}

FERRY_SIZED_KERNEL(TYPED(panel_by_strips), 1, PANEL_PARAMETERS, (ferry_index, share))
{
    FERRY_SCRATCH(strip_scratch, s, 1);
    FERRY_TEAMS(team) {
        ferry_index first = p.finishes_corners ? team * STRIPED_PANEL : p.first;
        ferry_index start = first + STRIPED_PANEL + team * share, corner = first * p.n + first;
        int pivots = (int)lesser(STRIPED_PANEL, p.n - first);
        FERRY_SINGLE
        {
            take_strip(s->corner, STRIP_WIDTH, 1, upper + corner, p.n, pivots, pivots);
            factorise_corner(s, p.form, pivots);
            if (p.finishes_corners) {
                for (int i = 0; i < pivots; i++)
                    for (int j = 0; j < pivots; j++)
                        (j < i ? lower : upper)[corner + i * p.n + j] =
                            s->corner[i * STRIP_WIDTH + j];
                continue;
            }
            /* A narrow strip leaves some of this as it is, and it should be quick to multiply. */
            for (int at = 0; at < STRIPED_PANEL * STRIP_WIDTH; at++)
                s->strip[at] = 0;
            for (ferry_index at = start; at < lesser(start + share, p.n); at += STRIP_WIDTH)
                solve_strips_at(s, p, at, upper, lower);
        }
    }
}

#endif
