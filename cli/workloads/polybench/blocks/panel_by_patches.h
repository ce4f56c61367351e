/* A panel for GPUs. A team keeps three tiles in its lanes' registers: the corner, one to the right
 * and one below. Each pivot's row and column pass through scratch, at one barrier a pivot. */
#ifndef POLYBENCH_PANEL_BY_PATCHES_H
#define POLYBENCH_PANEL_BY_PATCHES_H

#include "workloads/polybench/blocks/panel.h"

/* The lanes make a square, which is laid over a tile PATCH times each way. So the same register
 * holds the pivots for LANES_ACROSS steps on end. */
enum { PATCH = 4, LANES_ACROSS = 16, PATCHED_PANEL = PATCH * LANES_ACROSS };
enum { PATCH_LANES = LANES_ACROSS * LANES_ACROSS };

typedef FERRY_VECTOR(real, PATCH) patch_line;

typedef struct {
    real at[PATCH][PATCH];
} patch;

/* What each lane needs of a pivot's row and column. */
typedef struct {
    patch_line corner_row[LANES_ACROSS], right_row[LANES_ACROSS];
    patch_line corner_column[LANES_ACROSS], below_column[LANES_ACROSS];
} pivot_lines;

typedef struct {
    pivot_lines turns[2];
    real pivots[PATCHED_PANEL];
    pivot_scales scales[PATCHED_PANEL];
} patch_scratch;

/* Beyond the matrix its edge repeats. That reaches nothing that is stored. */
FERRY_FORCE_INLINE void load_patch(patch *to, FERRY_GLOBAL const real *matrix, ferry_index n,
                                   ferry_index top, ferry_index left)
{
    FERRY_UNROLL
    for (int r = 0; r < PATCH; r++) {
        FERRY_GLOBAL const real *row = matrix + lesser(top + r * LANES_ACROSS, n - 1) * n;
        FERRY_UNROLL
        for (int c = 0; c < PATCH; c++)
            to->at[r][c] = row[lesser(left + c * LANES_ACROSS, n - 1)];
    }
}

FERRY_FORCE_INLINE patch_line line_of(const patch *from, bool is_column, int index)
{
    patch_line line = FERRY_SPLAT(patch_line, 0);
    FERRY_UNROLL
    for (int e = 0; e < PATCH; e++)
        line[e] = is_column ? from->at[e][index] : from->at[index][e];
    return line;
}

FERRY_FORCE_INLINE void subtract_outer(patch *from, int first_row, patch_line column,
                                       int first_column, patch_line row)
{
    FERRY_UNROLL
    for (int r = 0; r < PATCH; r++) {
        FERRY_UNROLL
        for (int c = 0; c < PATCH; c++) {
            if (r >= first_row && c >= first_column)
                from->at[r][c] -= column[r] * row[c];
        }
    }
}

/* Stores what lies off the diagonal on the pivots' far side: rows of U, or columns of L. The patch
 * starts at pivot `first`, and at `start` along its lines. */
FERRY_FORCE_INLINE void store_patch(const patch *from, bool is_of_columns,
                                    FERRY_LOCAL const pivot_scales *scales, ferry_index first,
                                    ferry_index start, ferry_index n, FERRY_GLOBAL real *to,
                                    ferry_index pivot_stride, ferry_index line_stride)
{
    FERRY_UNROLL
    for (int k = 0; k < PATCH; k++) {
        pivot_scales both = scales[k * LANES_ACROSS];
        patch_line line =
            line_of(from, is_of_columns, k) * (is_of_columns ? both.column : both.row);
        ferry_index pivot = first + k * LANES_ACROSS;
        FERRY_UNROLL
        for (int e = 0; e < PATCH; e++) {
            ferry_index along = start + e * LANES_ACROSS;
            if (along > pivot && along < n)
                to[pivot * pivot_stride + along * line_stride] = line[e];
        }
    }
}

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(panel_by_patches), PATCH_LANES, PANEL_PARAMETERS)
{
    FERRY_SCRATCH(patch_scratch, s, 1);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        /* To finish a corner, a team takes it for its other two tiles as well. */
        ferry_index first = p.finishes_corners ? team * PATCHED_PANEL : p.first;
        ferry_index tile = p.finishes_corners ? first : first + (team + 1) * PATCHED_PANEL;
        bool mirrors = p.form == SYMMETRIC;
        FERRY_PRIVATE(patch, corner);
        FERRY_PRIVATE(patch, right);
        FERRY_PRIVATE(patch, below);
        FERRY_LANES_2D(y, x, LANES_ACROSS) {
            load_patch(&FERRY_MINE(corner), upper, p.n, first + y, first + x);
            load_patch(&FERRY_MINE(right), upper, p.n, first + y, tile + x);
            load_patch(&FERRY_MINE(below), upper, p.n, tile + y, first + x);
        }
        int pivots = (int)lesser(PATCHED_PANEL, p.n - first);
        /* Two sets of lines take turns, so that the next pivot need not wait for their readers. */
        FERRY_LOCAL pivot_lines *lines = s->turns, *other_lines = lines + 1;
        FERRY_LOCAL real *pivot = s->pivots;
        FERRY_UNROLL
        for (int held = 0; held < PATCH; held++) {
            int owners = (int)lesser(LANES_ACROSS, pivots - held * LANES_ACROSS);
            for (int owner = 0; owner < owners; owner++, pivot++) {
                FERRY_LANES_2D(y, x, LANES_ACROSS) {
                    if ((int)y == owner) {
                        lines->corner_row[x] = line_of(&FERRY_MINE(corner), false, held);
                        lines->right_row[x] = line_of(&FERRY_MINE(right), false, held);
                    }
                    if ((int)x == owner) {
                        lines->corner_column[y] = line_of(&FERRY_MINE(corner), true, held);
                        lines->below_column[y] = line_of(&FERRY_MINE(below), true, held);
                    }
                    if ((int)y == owner && (int)x == owner)
                        *pivot = FERRY_MINE(corner).at[held][held];
                }
                FERRY_BARRIER();
                FERRY_LANES_2D(y, x, LANES_ACROSS) {
                    patch_line column = (mirrors ? lines->corner_row : lines->corner_column)[y];
                    patch_line row = lines->corner_row[x];
                    patch_line far_column = lines->below_column[y], far_row = lines->right_row[x];
                    /* Lines that have had their pivot stay as they are. */
                    column[held] = (int)y > owner ? column[held] : 0;
                    row[held] = (int)x > owner ? row[held] : 0;
                    real reciprocal = ferry_quick_reciprocal(*pivot);
                    subtract_outer(&FERRY_MINE(corner), held, column * reciprocal, held, row);
                    subtract_outer(&FERRY_MINE(right), held, column * reciprocal, 0, far_row);
                    subtract_outer(&FERRY_MINE(below), 0, far_column, held, row * reciprocal);
                }
                FERRY_LOCAL pivot_lines *used = lines;
                lines = other_lines;
                other_lines = used;
            }
        }
        FERRY_TEAM_FOR(k, 0, PATCHED_PANEL) {
            s->scales[k] = scales_of(p.form, k < pivots ? s->pivots[k] : 1);
            if (p.finishes_corners && k < pivots)
                upper[(first + k) * (p.n + 1)] = s->pivots[k];
        }
        FERRY_BARRIER();
        FERRY_LANES_2D(y, x, LANES_ACROSS) {
            store_patch(&FERRY_MINE(right), false, s->scales + y, first + y, tile + x, p.n, upper,
                        p.n, 1);
            if (mirrors)
                store_patch(&FERRY_MINE(right), false, s->scales + y, first + y, tile + x, p.n,
                            lower, 1, p.n);
            else
                store_patch(&FERRY_MINE(below), true, s->scales + x, first + x, tile + y, p.n,
                            lower, 1, p.n);
        }
    }
}

#endif
