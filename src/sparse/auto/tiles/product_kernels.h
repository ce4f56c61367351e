/* The typed kernels of tiles. */
#ifndef FERRY_SPARSE_AUTO_TILES_PRODUCT_KERNELS_H
#define FERRY_SPARSE_AUTO_TILES_PRODUCT_KERNELS_H

#include "sparse/auto/tiles/planning_kernels.h"

/* A team to a tile. */
#define FILL_TILES(T)                                                                   \
    SPANS_IN, (FERRY_IN(piece), pieces), (FERRY_IN(tile), tiles), (FERRY_IN(T), given), \
        (FERRY_OUT(T), values)
DECLARE_TYPED_KERNEL(ferry_spmv_fill_tiles, FILL_TILES);

/* Unless `is_cached`, they are loaded as a stream, which leaves the caches to x. */
#define TILES_AND_VALUES(T) TILES_IN, (FERRY_IN(T), values), (FERRY_CONSTANT_ARG(int), is_cached)

/* A group to a tile, with scratch for a value in each slot. */
enum { TILES_PER_TEAM = 4 };
#define TILED_PRODUCT(T) (ferry_index, count), TILES_AND_VALUES(T), PRODUCT_TERMS(T)
DECLARE_TYPED_KERNEL(ferry_spmv_tiles, TILED_PRODUCT);

/* The same, but a team of any whole number of groups takes a run of tiles, and so uses the same
 * part of x again and again. */
#define TILED_PRODUCT_IN_RUNS(T) (ferry_index, run), TILED_PRODUCT(T)
DECLARE_TYPED_KERNEL(ferry_spmv_runs_of_tiles, TILED_PRODUCT_IN_RUNS);

/* A group to a tile, with scratch for a value and a column in each slot, and for the marks. Runs of
 * `width` lanes, a power of two, go across the vectors. */
#define TILED_BLOCK_PRODUCT(T) \
    (ferry_index, count), (int32_t, width), TILES_AND_VALUES(T), BLOCK_TERMS(T)
DECLARE_TYPED_KERNEL(ferry_spmm_tiles, TILED_BLOCK_PRODUCT);

#endif
