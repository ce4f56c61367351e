/* Kernels that do nothing but multiply and add. The factors are ones, which no compiler knows, so
 * each output counts the multiply-adds that went into it, exactly up to 2^24. */
#ifndef CLI_PEAK_KERNELS_H
#define CLI_PEAK_KERNELS_H

#include <ferry/kernel.h>

/* Enough independent vectors to hide the latency of two units, within 16 registers. */
enum { PEAK_CHAINS = 12, PEAK_UNROLLING = 4, PEAK_GRAIN = PEAK_CHAINS * PEAK_UNROLLING * 16 };
enum { PEAK_LANE_UNROLLING = 4 * PEAK_UNROLLING };

enum { PEAK_TILE_SIDE = 64, PEAK_TILE_DEPTH = 16, PEAK_TILE_LANES = 128, PEAK_TILE_PADDING = 4 };
enum {
    PEAK_LEFT_ELEMENTS = PEAK_TILE_SIDE * (PEAK_TILE_DEPTH + PEAK_TILE_PADDING),
    PEAK_RIGHT_ELEMENTS = PEAK_TILE_DEPTH * (PEAK_TILE_SIDE + PEAK_TILE_PADDING)
};

/* An index has one output. `count` is a multiple of PEAK_GRAIN. */
FERRY_DECLARE_KERNEL(peak_chains_f32, (int, count), (int, one), (FERRY_OUT(int32_t), counted));
FERRY_DECLARE_KERNEL(peak_chains_f64, (int, count), (int, one), (FERRY_OUT(int32_t), counted));
FERRY_DECLARE_KERNEL(peak_lane_chains_f32, (int, count), (int, one), (FERRY_OUT(int32_t), counted));
FERRY_DECLARE_KERNEL(peak_lane_chains_f64, (int, count), (int, one), (FERRY_OUT(int32_t), counted));

/* A team has a tile of outputs, and scratch for both operands. */
FERRY_DECLARE_KERNEL(peak_tile_f64, (int, count), (int, one), (FERRY_OUT(int32_t), counted));

#endif
