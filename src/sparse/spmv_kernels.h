/* The products' kernels. Each writes y = alpha A x + beta y, and never reads y when beta is 0. */
#ifndef FERRY_SPARSE_SPMV_KERNELS_H
#define FERRY_SPARSE_SPMV_KERNELS_H

#include <ferry/kernel.h>

enum {
    TILE_LANES = 256,
    TILE_ENTRIES = 8 * TILE_LANES,
    TILE_ROWS = 4 * TILE_LANES,
    LONG_ROW_ENTRIES = 128, /* within a tile, a longer row gets a whole warp */
    TILE_SCRATCH_BYTES = TILE_ENTRIES * sizeof(double) + (TILE_ROWS + 8) * sizeof(uint16_t)
};

/* Either whole rows that fit in scratch, or one piece of a row that does not. */
typedef struct {
    int64_t first_entry;
    int32_t first_row;
    int32_t piece; /* where a piece's sum goes, or -1 */
    uint16_t entries, rows;
    uint16_t row_lanes; /* how many add up one of its short rows */
    uint16_t has_long_rows;
} spmv_tile;

/* A row that was cut into the pieces from `first_piece` up to `end_piece`. */
typedef struct {
    int32_t row, first_piece, end_piece;
} spmv_cut_row;

/* Team t multiplies the rows from first_rows[t] to first_rows[t + 1], one lane to a row. */
FERRY_DECLARE_KERNEL(ferry_spmv_runs, (FERRY_IN(int32_t), first_rows), (FERRY_IN(int64_t), offsets),
                     (FERRY_IN(int32_t), columns), (FERRY_IN(double), values), (double, alpha),
                     (FERRY_IN(double), x), (double, beta), (FERRY_INOUT(double), y));

/* Team t multiplies tiles[t]. `starts` holds each row's first entry, counted from its tile's. */
FERRY_DECLARE_KERNEL(ferry_spmv_tiles, (FERRY_IN(spmv_tile), tiles), (FERRY_IN(uint16_t), starts),
                     (FERRY_IN(int32_t), columns), (FERRY_IN(double), values), (double, alpha),
                     (FERRY_IN(double), x), (double, beta), (FERRY_INOUT(double), y),
                     (FERRY_OUT(double), piece_sums));

/* Team t adds up the pieces of cut_rows[t], in a fixed order. */
FERRY_DECLARE_KERNEL(ferry_spmv_join_pieces, (FERRY_IN(spmv_cut_row), cut_rows),
                     (FERRY_IN(double), piece_sums), (double, alpha), (double, beta),
                     (FERRY_INOUT(double), y));

#endif
