#include "algorithms.h"

FERRY_SIZED_KERNEL(multiply_tiles, TILE_LANES, (ferry_index, rows), (ferry_index, columns),
                   (ferry_index, inner), (FERRY_IN(float), a), (FERRY_IN(float), b),
                   (FERRY_OUT(float), c))
{
    FERRY_SCRATCH(float, a_tile, PANEL);
    FERRY_SCRATCH(float, b_tile, PANEL);
    ferry_index tiles_across = (columns + TILE - 1) / TILE;
    FERRY_TEAMS(tile) {
        ferry_index top = tile / tiles_across * TILE, left = tile % tiles_across * TILE;
        FERRY_PRIVATE(float, sum[BLOCK][BLOCK]);
        FERRY_LANES(lane) {
            for (int k = 0; k < BLOCK * BLOCK; k++)
                FERRY_MINE(sum[k / BLOCK][k % BLOCK]) = 0;
        }
        for (ferry_index start = 0; start < inner; start += DEPTH) {
            FERRY_TEAM_FOR_2D(i, top, top + TILE, k, start, start + DEPTH)
                a_tile[(i - top) * DEPTH + k - start] =
                    i < rows && k < inner ? a[i * inner + k] : 0;
            FERRY_TEAM_FOR_2D(k, start, start + DEPTH, j, left, left + TILE)
                b_tile[(k - start) * TILE + j - left] =
                    k < inner && j < columns ? b[k * columns + j] : 0;
            FERRY_LANES_2D(y, x, SIDE) {
                FERRY_UNROLL
                for (int k = 0; k < DEPTH; k++) {
                    FERRY_UNROLL
                    for (int i = 0; i < BLOCK; i++) {
                        FERRY_UNROLL
                        for (int j = 0; j < BLOCK; j++)
                            FERRY_MINE(sum[i][j]) += a_tile[(y + i * SIDE) * DEPTH + k] *
                                                     b_tile[k * TILE + x + j * SIDE];
                    }
                }
            }
        }
        FERRY_LANES_2D(y, x, SIDE) {
            for (int k = 0; k < BLOCK * BLOCK; k++) {
                ferry_index row = top + y + k / BLOCK * SIDE, column = left + x + k % BLOCK * SIDE;
                if (row < rows && column < columns)
                    c[row * columns + column] = FERRY_MINE(sum[k / BLOCK][k % BLOCK]);
            }
        }
    }
}

/* A tile has two sums: its own at TILE_SUMMED, and that of all up to it at TILE_COMPLETE. */
FERRY_FUNCTION void publish(FERRY_GLOBAL int32_t *flags, FERRY_GLOBAL int64_t *sums,
                            ferry_index tile, int32_t state, int64_t sum)
{
    sums[2 * tile + state - TILE_SUMMED] = sum;
    ferry_fence();
    ferry_atomic_store(flags + tile, state);
}

FERRY_FUNCTION int64_t look_back(FERRY_GLOBAL int32_t *flags, FERRY_GLOBAL int64_t *sums,
                                 ferry_index tile)
{
    int64_t before = 0;
    for (int32_t state = TILE_SUMMED; state == TILE_SUMMED && tile-- > 0;) {
        do
            state = ferry_atomic_load(flags + tile);
        while (state == TILE_PENDING);
        ferry_fence();
        before += ferry_atomic_load(sums + 2 * tile + state - TILE_SUMMED);
    }
    return before;
}

FERRY_KERNEL(scan_in_one_pass, (ferry_index, n), (ferry_index, tile_length), (FERRY_IN(int64_t), x),
             (FERRY_OUT(int64_t), out), (FERRY_INOUT(int32_t), next_ticket),
             (FERRY_INOUT(int32_t), flags), (FERRY_INOUT(int64_t), sums))
{
    FERRY_TEAMS(team) {
        ferry_index tile = 0;
        FERRY_TEAM_BROADCAST(ferry_index, tile)
            tile = ferry_atomic_add(next_ticket, 1);
        ferry_index lo = tile * tile_length, hi = lo + tile_length < n ? lo + tile_length : n;
        int64_t own = 0, running = 0;
        FERRY_TEAM_REDUCE(j, lo, hi, FERRY_SUM(int64_t, own))
            own += x[j];
        FERRY_TEAM_BROADCAST(int64_t, running) {
            publish(flags, sums, tile, TILE_SUMMED, own);
            running = look_back(flags, sums, tile);
            publish(flags, sums, tile, TILE_COMPLETE, running + own);
        }
        FERRY_TEAM_SCAN(j, lo, hi, FERRY_SUM(int64_t, running), prefix, x[j])
            out[j] = prefix;
    }
}

FERRY_KERNEL(multiply_sparse, (ferry_index, rows), (ferry_index, rows_per_team),
             (FERRY_IN(int64_t), offsets), (FERRY_IN(int32_t), columns), (FERRY_IN(double), values),
             (FERRY_IN(double), x), (FERRY_OUT(double), y))
{
    FERRY_TEAMS(block) {
        ferry_index first = block * rows_per_team, end = first + rows_per_team;
        FERRY_GROUPS(row, first, end < rows ? end : rows, 8) {
            double sum = 0;
            FERRY_GROUP_REDUCE(k, offsets[row], offsets[row + 1], FERRY_SUM(double, sum))
                sum += values[k] * x[columns[k]];
            FERRY_GROUP_SINGLE y[row] = sum;
        }
    }
}
