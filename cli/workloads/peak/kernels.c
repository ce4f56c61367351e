#include "kernels.h"

#define T float
#define CHAINS_KERNEL peak_chains_f32
#define LANE_CHAINS_KERNEL peak_lane_chains_f32
#include "chains.h"

#define T double
#define CHAINS_KERNEL peak_chains_f64
#define LANE_CHAINS_KERNEL peak_lane_chains_f64
#include "chains.h"

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(peak_tile_f64, PEAK_TILE_LANES, (int, count), (int, one),
                   (FERRY_OUT(int32_t), counted))
{
    FERRY_SCRATCH(double, operands, PEAK_LEFT_ELEMENTS + PEAK_RIGHT_ELEMENTS);
    FERRY_TEAMS(team) {
        FERRY_TILE(double, sums, PEAK_TILE_SIDE, PEAK_TILE_SIDE, PEAK_TILE_LANES);
        FERRY_TEAM_FOR(k, 0, PEAK_LEFT_ELEMENTS + PEAK_RIGHT_ELEMENTS)
            operands[k] = one;
        for (int done = 0; done < count; done += PEAK_TILE_DEPTH)
            FERRY_TILE_MULTIPLY(sums, PEAK_TILE_DEPTH, operands,
                                PEAK_TILE_DEPTH + PEAK_TILE_PADDING, 1,
                                operands + PEAK_LEFT_ELEMENTS, PEAK_TILE_SIDE + PEAK_TILE_PADDING);
        FERRY_TILE_FOR(sums, i, j, sum)
            counted[(team * PEAK_TILE_SIDE + i) * PEAK_TILE_SIDE + j] = (int32_t)sum;
    }
}
