/* The variants of the matrix product. */
#ifndef FERRY_DENSE_GEMM_KERNELS_H
#define FERRY_DENSE_GEMM_KERNELS_H

#include "algorithms/indices.h"

/* What decides a kernel's inner loop. */
typedef struct {
    int32_t a_is_along_k, b_is_along_k; /* k is the index that is contiguous in memory */
    int32_t is_in_runs;                 /* both can be copied 16 bytes at a time */
    int32_t stages;
    int32_t has_long_strides; /* beyond 32 bits */
} gemm_form;

/* A team computes `team_rows` by `team_columns` of C, over `team_depth` of k. If that is not all of
 * k, then `c` holds one C for each split. */
typedef struct {
    ferry_index m, n, k, a_stride, b_stride, c_stride;
    ferry_index team_rows, team_columns, team_depth, teams_down, teams_across;
} gemm_problem;

#define GEMM_PARAMETERS(T)                                                        \
    (gemm_problem, p), (T, alpha), (FERRY_IN(T), a), (FERRY_IN(T), b), (T, beta), \
        (FERRY_INOUT(T), c)

/* For GPUs. A team has one tile, and copies the coming stages of A and B to scratch while it
 * multiplies the oldest. The padding spreads the rows that a warp reads over all banks. Floats are
 * multiplied in registers, which are filled fastest if a stage has k as its slower index. */
#define TURNS_STAGES(element_bytes) ((element_bytes) == 4)
#define STAGE_PADDING 4
#define STAGE_ELEMENTS(element_bytes, rows, columns, depth) \
    (((rows) + (columns)) * (depth) +                       \
     STAGE_PADDING * ((depth) + (TURNS_STAGES(element_bytes) ? (depth) : (rows))))

/* Rows, columns, depth, lanes, the parts in which a stage is copied, and whether a tile at the edge
 * is moved back to lie in the matrix whole. That spares a test for each copy, and the registers for
 * it. The small ones fit the scratch of every device. Tiles of doubles are square. */
#define LARGE_TILES_f32 128, 256, 16, 256, 8, true
#define LARGE_TILES_f64 128, 128, 32, 256, 4, true
#define MEDIUM_TILES_f32 64, 64, 16, 64, 4, false
#define MEDIUM_TILES_f64 64, 64, 16, 128, 4, false
#define SMALL_TILES_f32 32, 32, 16, 64, 2, false
#define SMALL_TILES_f64 32, 32, 16, 128, 1, false

/* For CPUs. A team of one lane packs a block of B, which stays in a core's second cache, and
 * sweeps its rows of A past it, a strip at a time. A strip times a panel is one tile. */
enum { STRIP_ROWS = 6, WIDEST_PANEL_BYTES = 256, BLOCK_DEPTH = 256 };

#define DECLARE_GEMM_KERNELS(suffix, T)                                                           \
    FERRY_DECLARE_KERNEL(ferry_gemm_large_tiles##suffix, (gemm_form, form), GEMM_PARAMETERS(T));  \
    FERRY_DECLARE_KERNEL(ferry_gemm_medium_tiles##suffix, (gemm_form, form), GEMM_PARAMETERS(T)); \
    FERRY_DECLARE_KERNEL(ferry_gemm_small_tiles##suffix, (gemm_form, form), GEMM_PARAMETERS(T));  \
    FERRY_DECLARE_KERNEL(ferry_gemm_packed##suffix, (gemm_form, form), GEMM_PARAMETERS(T))
DECLARE_GEMM_KERNELS(_f32, float);
DECLARE_GEMM_KERNELS(_f64, double);

#endif
