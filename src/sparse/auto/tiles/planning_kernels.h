/* The kernels that lay out tiles. */
#ifndef FERRY_SPARSE_AUTO_TILES_PLANNING_KERNELS_H
#define FERRY_SPARSE_AUTO_TILES_PLANNING_KERNELS_H

#include "sparse/auto/tiles/layout.h"

/* The most rows of a batch. */
enum { PACKED_ROWS = 4096, PACKING_SCRATCH_BYTES = PACKED_ROWS * sizeof(uint16_t) };

/* A team to a batch: finds the rows of each tile. Without `tiles` it only counts into `totals`.
 * With them, `totals` holds the sums of the batches before. */
#define PACK_TILES                                                                            \
    (ferry_index, rows), (int32_t, batch_rows), SPANS_IN, (FERRY_INOUT(unit_totals), totals), \
        (FERRY_OUT(tile), tiles), (FERRY_OUT(piece), pieces)
FERRY_DECLARE_KERNEL(ferry_spmv_pack_tiles, PACK_TILES);

typedef struct {
    uint32_t extra_alignments, wide_tiles;
} coding_counts;

enum {
    CODING_LANES = 64,
    PAGE_BUCKETS = 2 * TILE_SLOTS,
    LOCATING_SCRATCH_BYTES = TILE_SLOTS * sizeof(int32_t),
    CODING_SCRATCH_BYTES = (2 * TILE_SLOTS + 2 * PAGE_BUCKETS) * sizeof(int32_t)
};

/* A team to a tile. Without `extras` it finishes the tile's record and marks, and direct codes. It
 * claims room for the extras of other codes in `counts`, and with `extras` writes those codes. */
#define CODE_TILES                                                                                 \
    SPANS_IN, (FERRY_IN(int32_t), columns), (FERRY_IN(piece), pieces), (FERRY_INOUT(tile), tiles), \
        (FERRY_OUT(uint16_t), marks), (FERRY_OUT(uint32_t), codes),                                \
        (FERRY_INOUT(coding_counts), counts), (FERRY_OUT(uint32_t), extras)
FERRY_DECLARE_KERNEL(ferry_spmv_code_tiles, CODE_TILES);

#define TILES_IN                                                                       \
    (FERRY_IN(tile), tiles), (FERRY_IN(uint16_t), marks), (FERRY_IN(uint32_t), codes), \
        (FERRY_IN(uint32_t), extras)

/* Over tiles. The matrix has `order` rows, which a stacked panel repeats. `diagonal` has the
 * panel's rows. */
FERRY_DECLARE_KERNEL(ferry_tiles_add_diagonal, (ferry_index, order), TILES_IN, DIAGONAL_TERMS);

/* Which entries a tile has. */
typedef struct {
    ferry_index first_row, skipped; /* entries of that row, which earlier pieces have */
    int32_t rows;
    FERRY_LOCAL int32_t *row_ends; /* in slots */
} tile_rows;

FERRY_FORCE_INLINE tile_rows team_locate_rows(FERRY_CONTEXT, tile t,
                                              FERRY_GLOBAL const piece *pieces, SPANS_PARAMETER,
                                              FERRY_LOCAL int32_t *row_ends)
{
    tile_rows own = {t.first, 0, t.rows, row_ends};
    if (t.rows == 0) {
        own.first_row = pieces[t.first].row;
        own.skipped = (ferry_index)pieces[t.first].number * TILE_SLOTS;
        own.rows = 1;
        FERRY_SINGLE row_ends[0] = TILE_SLOTS;
    } else {
        int32_t slots = 0;
        FERRY_TEAM_SCAN(row, 0, own.rows, FERRY_SUM(int32_t, slots), end,
                        (int32_t)greater(1, SPAN_LENGTH(own.first_row + row)))
            row_ends[row] = end;
    }
    return own;
}

/* Within the tile. For padding it is the number of rows. */
FERRY_FORCE_INLINE int32_t row_of_slot(tile_rows own, int32_t slot)
{
    int32_t low = 0, high = own.rows;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (own.row_ends[middle] > slot)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* In the user's arrays, or -1. */
FERRY_FORCE_INLINE ferry_index entry_of_slot(tile_rows own, SPANS_PARAMETER, int32_t slot)
{
    const int32_t row = row_of_slot(own, slot);
    if (row == own.rows)
        return -1;
    const ferry_index entry = POSITION(starts, own.first_row + row) + own.skipped + slot -
                              (row > 0 ? own.row_ends[row - 1] : 0);
    return entry < POSITION(ends, own.first_row + row) ? entry : -1;
}

#endif
