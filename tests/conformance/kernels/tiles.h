#ifndef CONFORMANCE_TILES_H
#define CONFORMANCE_TILES_H

#include <ferry/kernel.h>

enum { TILE_DEPTH = 8, TILE_SCRATCH_BYTES = 16 << 10 };

/* The name, the type, the rows, the columns, the lanes, and each factor's two strides. */
// clang-format off
#define EACH_TILE_KERNEL(X) \
    X(lone_tile, double, 7, 48, 1, 1, 8, 56, 1) \
    X(warp_tile, float, 16, 16, 32, 1, 20, 24, 1) \
    X(wide_tile, double, 16, 64, 64, 12, 1, 1, 10) \
    X(square_tile, float, 64, 32, 128, 12, 1, 1, 12) \
    X(large_tile, double, 32, 64, 256, 1, 36, 72, 1)
// clang-format on

/* Team t multiplies its `rounds` pairs of matrices up to `depth`, and stores the sum where i + j
 * is not 3. */
#define TILE_PARAMETERS                                                                  \
    (ferry_index, rounds), (int, depth), (FERRY_IN(int32_t), a), (FERRY_IN(int32_t), b), \
        (FERRY_OUT(int32_t), c)
#define DECLARE_TILE_KERNEL(name, ...) FERRY_DECLARE_KERNEL(name, TILE_PARAMETERS);
EACH_TILE_KERNEL(DECLARE_TILE_KERNEL)

#endif
