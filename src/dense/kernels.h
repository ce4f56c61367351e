/* The variants of the matrix product. */
#ifndef FERRY_DENSE_KERNELS_H
#define FERRY_DENSE_KERNELS_H

#include "algorithms/indices.h"

/* Element (i, j) of a matrix is i * down + j * across from its first. */
typedef struct {
    ferry_index down, across;
    int64_t is_aligned; /* every stored row starts at a multiple of 16 bytes */
} gemm_layout;

/* A team computes `team_rows` by `team_columns` of C. */
typedef struct {
    ferry_index m, n, k, c_stride;
    ferry_index team_rows, team_columns, teams_down, teams_across;
    gemm_layout a, b;
} gemm_problem;

#define GEMM_PARAMETERS(T)                                                        \
    (gemm_problem, p), (T, alpha), (FERRY_IN(T), a), (FERRY_IN(T), b), (T, beta), \
        (FERRY_INOUT(T), c)

/* For GPUs. A team has one tile, and copies the next `depth` of A and B to scratch while it
 * multiplies the last. The padding spreads the rows that a warp reads over all banks. */
#define STAGE_PADDING 4
#define STAGE_ELEMENTS(rows, columns, depth) \
    ((rows) * ((depth) + STAGE_PADDING) + (depth) * ((columns) + STAGE_PADDING))

/* Rows, columns, depth and lanes. The small ones fit the scratch of every device. */
#define LARGE_TILES_f32 128, 256, 16, 256
#define LARGE_TILES_f64 128, 64, 16, 128
#define SMALL_TILES_f32 64, 64, 16, 128
#define SMALL_TILES_f64 64, 64, 8, 128

/* For CPUs. A team of one lane packs a block of B, which stays in a core's second cache, and
 * sweeps its rows of A past it, a strip at a time. A strip times a panel is one tile. */
enum { STRIP_ROWS = 6, WIDEST_PANEL_BYTES = 256, BLOCK_DEPTH = 256 };

FERRY_DECLARE_KERNEL(ferry_gemm_large_tiles_f32, GEMM_PARAMETERS(float));
FERRY_DECLARE_KERNEL(ferry_gemm_small_tiles_f32, GEMM_PARAMETERS(float));
FERRY_DECLARE_KERNEL(ferry_gemm_packed_f32, GEMM_PARAMETERS(float));
FERRY_DECLARE_KERNEL(ferry_gemm_large_tiles_f64, GEMM_PARAMETERS(double));
FERRY_DECLARE_KERNEL(ferry_gemm_small_tiles_f64, GEMM_PARAMETERS(double));
FERRY_DECLARE_KERNEL(ferry_gemm_packed_f64, GEMM_PARAMETERS(double));

#endif
