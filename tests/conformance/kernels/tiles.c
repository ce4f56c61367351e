#include "tiles.h"

#define DEFINE_TILE_KERNEL(name, T, ROWS, COLUMNS, LANES, A_DOWN, A_ACROSS, B_DOWN, B_ACROSS)      \
    FERRY_KERNEL(name, TILE_PARAMETERS)                                                            \
    {                                                                                              \
        FERRY_SCRATCH(T, left, (ROWS) * (A_DOWN) + TILE_DEPTH * (A_ACROSS));                       \
        FERRY_SCRATCH(T, right, (COLUMNS) * (B_ACROSS) + TILE_DEPTH * (B_DOWN));                   \
        FERRY_TEAMS(team) {                                                                        \
            FERRY_TILE(T, sums, ROWS, COLUMNS, LANES);                                             \
            for (ferry_index pair = team * rounds; pair < (team + 1) * rounds; pair++) {           \
                FERRY_TEAM_FOR_2D(i, 0, ROWS, k, 0, TILE_DEPTH)                                    \
                    left[i * (A_DOWN) + k * (A_ACROSS)] =                                          \
                        (T)a[(pair * (ROWS) + i) * TILE_DEPTH + k];                                \
                FERRY_TEAM_FOR_2D(k, 0, TILE_DEPTH, j, 0, COLUMNS)                                 \
                    right[k * (B_DOWN) + j * (B_ACROSS)] =                                         \
                        (T)b[(pair * TILE_DEPTH + k) * (COLUMNS) + j];                             \
                FERRY_TILE_MULTIPLY(sums, depth, left, A_DOWN, A_ACROSS, right, B_DOWN, B_ACROSS); \
            }                                                                                      \
            FERRY_TILE_FOR(sums, i, j, sum)                                                        \
                sum += (T)(i - 2 * j);                                                             \
            FERRY_TILE_FOR(sums, i, j, sum) {                                                      \
                if (i + j == 3)                                                                    \
                    continue;                                                                      \
                c[(team * (ROWS) + i) * (COLUMNS) + j] = (int32_t)sum;                             \
            }                                                                                      \
        }                                                                                          \
    }

EACH_TILE_KERNEL(DEFINE_TILE_KERNEL)
