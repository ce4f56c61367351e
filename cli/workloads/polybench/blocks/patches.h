/* Overlapping tiles of a grid in a GPU's registers. Each lane keeps a patch of a tile through all
 * steps of a pass, and trades only the patch's sides with its neighbours, through scratch. */
#ifndef POLYBENCH_PATCHES_H
#define POLYBENCH_PATCHES_H

#include "workloads/polybench/blocks/passes.h"
#include "workloads/polybench/blocks/quads.h"

enum {
    PATCH_COLS = QUAD,
    PATCH_ROWS = 64 / sizeof(real),
    PATCHES_ACROSS = 32,
    TILE_LANES = 256,
    TILE_COLS = PATCHES_ACROSS * PATCH_COLS,
    TILE_ROWS = TILE_LANES / PATCHES_ACROSS * PATCH_ROWS,
    /* One row and one column of every patch */
    SIDES_LENGTH = TILE_LANES * (PATCH_COLS + PATCH_ROWS)
};

typedef struct {
    quad row[PATCH_ROWS];
} patch;

typedef struct {
    ferry_index rows, cols, tiles_across;
    int steps, side_halo; /* the latter is in whole quads, which keeps them aligned */
} tiling;

/* A patch's corner in the grid, and a bit for each row and column that is in its tile's core. */
typedef struct {
    ferry_index top, left;
    uint32_t core_rows, core_cols;
} patch_place;

/* The first tiles start at the grid's first row, which is thus never inside a patch. Tiles need no
 * halo beyond that row or the last, since neither depends on its outer neighbour. */
FERRY_FORCE_INLINE patch_place place_patch(tiling t, ferry_index tile, ferry_index lane)
{
    int width = TILE_COLS - 2 * t.side_halo;
    ferry_index top = tile / t.tiles_across * (TILE_ROWS - 2 * t.steps);
    span core =
        span_of(top == 0 ? 0 : t.steps, TILE_ROWS - (top + TILE_ROWS < t.rows ? t.steps : 0));
    int down = (int)lane / PATCHES_ACROSS * PATCH_ROWS;
    int across = (int)lane % PATCHES_ACROSS * PATCH_COLS - t.side_halo;
    patch_place place = {top + down, tile % t.tiles_across * width + across,
                         bits_within(core, down, PATCH_ROWS),
                         bits_within(span_of(0, width), across, PATCH_COLS)};
    return place;
}

/* `value` in the columns of a patch that are in the span, and `otherwise` in the rest. */
FERRY_FORCE_INLINE quad quad_within(span s, ferry_index left, real value, real otherwise)
{
    quad made = FERRY_SPLAT(quad, otherwise);
    FERRY_UNROLL
    for (int c = 0; c < PATCH_COLS; c++)
        made[c] = is_in(s, left + c) ? value : otherwise;
    return made;
}

/* Cells beyond the grid become zeros. */
FERRY_FORCE_INLINE void load_patch(patch *p, tiling t, patch_place at,
                                   FERRY_GLOBAL const real *grid)
{
    uint32_t cols = bits_within(span_of(0, t.cols), at.left, PATCH_COLS);
    uint32_t rows = cols ? bits_within(span_of(0, t.rows), at.top, PATCH_ROWS) : 0;
    FERRY_GLOBAL const real *from = grid + (at.top * t.cols + at.left);
    if (t.cols % PATCH_COLS == 0) {
        FERRY_UNROLL
        for (int r = 0; r < PATCH_ROWS; r++, from += t.cols)
            p->row[r] = rows >> r & 1 ? FERRY_LOAD(quad, from) : FERRY_SPLAT(quad, 0);
    } else {
        FERRY_UNROLL
        for (int r = 0; r < PATCH_ROWS; r++, from += t.cols)
            p->row[r] = load_cells(from, rows >> r & 1 ? cols : 0);
    }
}

/* Undoes a step in row `i` of the grid, which never changes. Few patches have such a row, so steps
 * first treat all alike. */
FERRY_FORCE_INLINE void restore_row(patch *p, tiling t, patch_place at, ferry_index i,
                                    FERRY_GLOBAL const real *grid)
{
    if ((uint64_t)(i - at.top) >= PATCH_ROWS)
        return;
    int chosen = (int)(i - at.top);
    quad cells = load_cells(grid + (i * t.cols + at.left),
                            bits_within(span_of(0, t.cols), at.left, PATCH_COLS));
    FERRY_UNROLL
    for (int r = 0; r < PATCH_ROWS; r++)
        p->row[r] = r == chosen ? cells : p->row[r];
}

/* Stores the cells that are in the tile's core, and `margin` or more from the grid's edges. */
FERRY_FORCE_INLINE void store_patch(const patch *p, tiling t, patch_place at, int margin,
                                    FERRY_GLOBAL real *grid)
{
    uint32_t rows =
        at.core_rows & bits_within(span_of(margin, t.rows - margin), at.top, PATCH_ROWS);
    uint32_t cols =
        at.core_cols & bits_within(span_of(margin, t.cols - margin), at.left, PATCH_COLS);
    FERRY_GLOBAL real *to = grid + (at.top * t.cols + at.left);
    if (t.cols % PATCH_COLS == 0 && cols == WHOLE_QUAD) {
        FERRY_UNROLL
        for (int r = 0; r < PATCH_ROWS; r++, to += t.cols)
            if (rows >> r & 1)
                FERRY_STORE(quad, to, p->row[r]);
    } else if (cols) {
        FERRY_UNROLL
        for (int r = 0; r < PATCH_ROWS; r++, to += t.cols)
            store_cells(to, rows >> r & 1 ? cols : 0, p->row[r]);
    }
}

/* Lanes wrap around: what crosses the tile's edge spoils only its halo. */
FERRY_FORCE_INLINE int wrapped(ferry_index lane)
{
    return (int)lane & (TILE_LANES - 1);
}

/* Offers row `r` of one patch and then column `c` of another to the neighbours. A lane's cells are
 * TILE_LANES apart, so that no two lanes meet in a bank and one address serves for all. */
FERRY_FORCE_INLINE void offer_sides(FERRY_LOCAL real *sides, ferry_index lane, const patch *of_row,
                                    int r, const patch *of_column, int c)
{
    FERRY_LOCAL real *own = sides + wrapped(lane);
    FERRY_UNROLL
    for (int k = 0; k < PATCH_COLS; k++)
        own[k * TILE_LANES] = of_row->row[r][k];
    FERRY_UNROLL
    for (int k = 0; k < PATCH_ROWS; k++)
        own[(PATCH_COLS + k) * TILE_LANES] = of_column->row[k][c];
}

FERRY_FORCE_INLINE real offered(FERRY_LOCAL const real *sides, ferry_index lane, int k)
{
    return (sides + wrapped(lane))[k * TILE_LANES];
}

/* The row that the lane above (-1) or below (1) has offered. */
FERRY_FORCE_INLINE quad take_row(FERRY_LOCAL const real *sides, ferry_index lane, int direction)
{
    ferry_index other = lane + direction * PATCHES_ACROSS;
    quad row = {offered(sides, other, 0), offered(sides, other, 1), offered(sides, other, 2),
                offered(sides, other, 3)};
    return row;
}

/* The left neighbours of a patch's row `r`. */
FERRY_FORCE_INLINE quad left_of(const patch *p, int r, FERRY_LOCAL const real *sides,
                                ferry_index lane)
{
    return lefts(offered(sides, lane - 1, PATCH_COLS + r), p->row[r]);
}

FERRY_FORCE_INLINE quad right_of(const patch *p, int r, FERRY_LOCAL const real *sides,
                                 ferry_index lane)
{
    return rights(p->row[r], offered(sides, lane + 1, PATCH_COLS + r));
}

#if FERRY_HOST_CODE
/* Kernels take two sets of sides. */
enum { TILE_SCRATCH_BYTES = 2 * SIDES_LENGTH * sizeof(real) };

static inline bool suits_patches(const ferry_device *device)
{
    return device->device_class == FERRY_GPU && device->max_team_size >= TILE_LANES &&
           device->max_scratch_bytes >= TILE_SCRATCH_BYTES;
}

static inline tiling tile_grid(ferry_index rows, ferry_index cols, int steps)
{
    int side_halo = (int)divide_up(steps, PATCH_COLS) * PATCH_COLS;
    return (tiling){rows, cols, divide_up(cols, TILE_COLS - 2 * side_halo), steps, side_halo};
}

static inline ferry_shape tile_teams(tiling t)
{
    ferry_index tiles_down = divide_up(greater(t.rows - 2 * t.steps, 1), TILE_ROWS - 2 * t.steps);
    return ferry_with_scratch(ferry_teams(tiles_down * t.tiles_across, TILE_LANES),
                              TILE_SCRATCH_BYTES);
}
#endif

#endif
