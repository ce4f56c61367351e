/* path[i][j] becomes at most path[i][k] + path[k][j] for a block of k at once: a matrix product
 * with min for its sum. It reads packed copies of those columns and rows, so it can work in place.
 */
#ifndef POLYBENCH_MIN_PLUS_H
#define POLYBENCH_MIN_PLUS_H

#include "workloads/indices.h"
#include "workloads/polybench/typed.h"

/* A team has a tile of `path`, and a lane keeps LEG_ROWS by two vectors of it in registers. */
enum { LEG_TILE_ROWS = 32, LEG_TILE_COLUMNS = 64, LEG_ROWS = 4, LEG_VECTORS = 2 };
enum { LEG_WIDTH = FERRY_VECTOR_BYTES / sizeof(real), LEG_COLUMNS = LEG_VECTORS * LEG_WIDTH };
typedef FERRY_VECTOR(real, LEG_WIDTH) lengths;

FERRY_FORCE_INLINE real shorter(real a, real b)
{
    return a < b ? a : b;
}

/* Unrolled, this loop would not become one instruction under gcc. */
FERRY_FORCE_INLINE lengths each_shorter(lengths a, lengths b)
{
    for (int e = 0; e < LEG_WIDTH; e++)
        b[e] = shorter(a[e], b[e]);
    return b;
}

/* Team t copies the legs that reach nodes `first` onwards from the t-th LEG_TILE_COLUMNS nodes, and
 * those that go back. */
FERRY_KERNEL(TYPED(pack_legs), (ferry_index, n), (ferry_index, first), (int, depth),
             (FERRY_IN(real), path), (FERRY_OUT(real), inward), (FERRY_OUT(real), onward))
{
    FERRY_TEAMS(team) {
        ferry_index start = team * LEG_TILE_COLUMNS, count = lesser(LEG_TILE_COLUMNS, n - start);
        FERRY_TEAM_FOR_2D(i, start, start + count, k, 0, depth)
            inward[i * depth + k] = path[i * n + first + k];
        FERRY_TEAM_FOR_2D(k, 0, depth, j, 0, count)
            onward[start * depth + k * LEG_TILE_COLUMNS + j] = path[(first + k) * n + start + j];
    }
}

FERRY_FORCE_INLINE void relax_patch(int depth, FERRY_GLOBAL const real *inward,
                                    FERRY_GLOBAL const real *onward, FERRY_GLOBAL real *path,
                                    ferry_index n)
{
    lengths best[LEG_ROWS][LEG_VECTORS];
    FERRY_UNROLL
    for (int r = 0; r < LEG_ROWS; r++) {
        FERRY_PREFETCH(path + r * n + LEG_TILE_COLUMNS);
        FERRY_UNROLL
        for (int v = 0; v < LEG_VECTORS; v++)
            best[r][v] = FERRY_LOAD_UNALIGNED(lengths, path + r * n + v * LEG_WIDTH);
    }
    for (ferry_index k = 0; k < depth; k++) {
        FERRY_UNROLL
        for (int r = 0; r < LEG_ROWS; r++) {
            FERRY_UNROLL
            for (int v = 0; v < LEG_VECTORS; v++) {
                lengths second_legs =
                    FERRY_LOAD(lengths, onward + k * LEG_TILE_COLUMNS + v * LEG_WIDTH);
                best[r][v] = each_shorter(inward[r * depth + k] + second_legs, best[r][v]);
            }
        }
    }
    FERRY_UNROLL
    for (int r = 0; r < LEG_ROWS; r++) {
        FERRY_UNROLL
        for (int v = 0; v < LEG_VECTORS; v++)
            FERRY_STORE_UNALIGNED(lengths, path + r * n + v * LEG_WIDTH, best[r][v]);
    }
}

FERRY_FORCE_INLINE void relax_edge(int depth, FERRY_GLOBAL const real *inward,
                                   FERRY_GLOBAL const real *onward, FERRY_GLOBAL real *path,
                                   ferry_index n, ferry_index rows, ferry_index columns)
{
    for (ferry_index i = 0; i < rows; i++) {
        for (ferry_index j = 0; j < columns; j++) {
            real best = path[i * n + j];
            for (ferry_index k = 0; k < depth; k++)
                best = shorter(inward[i * depth + k] + onward[k * LEG_TILE_COLUMNS + j], best);
            path[i * n + j] = best;
        }
    }
}

/* Relaxes the rows from `top` to `bottom`. */
FERRY_KERNEL(TYPED(relax_rows), (ferry_index, n), (ferry_index, top), (ferry_index, bottom),
             (int, depth), (FERRY_IN(real), inward), (FERRY_IN(real), onward),
             (FERRY_INOUT(real), path))
{
    ferry_index across = divide_up(n, LEG_TILE_COLUMNS);
    FERRY_TEAMS(team) {
        ferry_index tile_top = top + team / across * LEG_TILE_ROWS;
        ferry_index tile_left = team % across * LEG_TILE_COLUMNS;
        FERRY_TEAM_FOR_2D(y, 0, LEG_TILE_ROWS / LEG_ROWS, x, 0, LEG_TILE_COLUMNS / LEG_COLUMNS) {
            ferry_index i = tile_top + y * LEG_ROWS, j = tile_left + x * LEG_COLUMNS;
            ferry_index rows = lesser(LEG_ROWS, bottom - i), columns = lesser(LEG_COLUMNS, n - j);
            if (rows <= 0 || columns <= 0)
                continue;
            FERRY_GLOBAL const real *to_stops = inward + i * depth,
                                    *from_stops = onward + tile_left * depth + x * LEG_COLUMNS;
            if (rows == LEG_ROWS && columns == LEG_COLUMNS)
                relax_patch(depth, to_stops, from_stops, path + i * n + j, n);
            else
                relax_edge(depth, to_stops, from_stops, path + i * n + j, n, rows, columns);
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    real *inward, *onward;
} packed_legs;

UNTIMED void reserve_legs(workspace *space, packed_legs *legs, ferry_index n, int greatest_depth)
{
    RESERVE(space, legs->inward, n * greatest_depth);
    RESERVE(space, legs->onward, (n + LEG_TILE_COLUMNS) * greatest_depth);
}

/* Shortens the paths from nodes `top` to `bottom` by one stop at any of `depth` nodes from `first`.
 */
static ferry_status relax_through(ferry_queue *queue, packed_legs legs, ferry_index n, real *path,
                                  ferry_index first, int depth, ferry_index top, ferry_index bottom)
{
    ferry_index across = divide_up(n, LEG_TILE_COLUMNS),
                down = divide_up(bottom - top, LEG_TILE_ROWS);
    int lanes = ferry_queue_device(queue)->device_class == FERRY_GPU ? 128 : 1;
    FERRY_TRY(TYPED(pack_legs)(queue, ferry_teams(across, FERRY_AUTO), n, first, depth, path,
                               legs.inward, legs.onward));
    return TYPED(relax_rows)(queue, ferry_teams(down * across, lanes), n, top, bottom, depth,
                             legs.inward, legs.onward, path);
}
#endif

#endif
