/* Slices: the format for long rows and regular ones on a GPU. It is SELL-C-sigma.
 *
 * Rows are sorted by length within windows, and cut into slices of SLICE_HEIGHT lanes. A row has
 * one lane or several, which take its entries in turn. A slice stores one step of all its lanes
 * after the other, so that neighbouring lanes read neighbouring values.
 *
 * A row's columns are offsets from its lowest, the base. Those offsets are its shape, and have 16
 * bits where they fit. Neighbours of one shape store it once, which is how stencils and dense
 * blocks of any size lose nearly all their indices. */
#ifndef FERRY_SPARSE_AUTO_SLICES_LAYOUT_H
#define FERRY_SPARSE_AUTO_SLICES_LAYOUT_H

#include "sparse/auto/terms.h"

enum { SLICE_HEIGHT = 32, WINDOW_ROWS = 1024 };

typedef struct {
    int32_t batch_rows;    /* are sorted and sliced together: a window, or a power of two below */
    int32_t most_steps;    /* a row that would need more takes more lanes, while there are any */
    int32_t piece_entries; /* a longer row is cut into pieces of this many; below UINT16_MAX */
} slicing;

typedef enum {
    SLICE_OF_ROWS,
    SLICE_OF_DIAGONALS, /* one shape, in adjacent rows with adjacent bases: needs no records */
    SLICE_OF_PIECE      /* of one row, with whole columns for indices */
} slice_kind;

typedef struct {
    int64_t first_value;
    int64_t first_index; /* in units of 16 bits */
    int32_t first;       /* the first record, or of diagonals the first row */
    int32_t base;        /* of diagonals, the first row's; of a piece, its index */
    uint16_t length;     /* of the longest row, or of the piece */
    uint8_t kind, rows, shapes;
    uint8_t lane_bits; /* a row has 1 << lane_bits lanes */
    uint8_t is_wide;   /* the indices have 32 bits */
    uint8_t unused;
} slice;

/* A row, at its place in the sorted window. Stored in 64 bits, which a lane loads at once. */
typedef struct {
    int32_t base;
    int32_t length; /* of a row that is cut, piece_entries + 1 */
    int32_t place;  /* in the window, before sorting */
    int32_t shape;  /* within its slice. Until slices are cut, 1 if the last row's differs. */
    int32_t is_wide;
} row_record;

FERRY_FORCE_INLINE uint64_t pack_record(row_record row)
{
    uint32_t high = (uint32_t)row.length | (uint32_t)row.place << 16 | (uint32_t)row.shape << 26 |
                    (uint32_t)row.is_wide << 31;
    return (uint64_t)high << 32 | (uint32_t)row.base;
}

FERRY_FORCE_INLINE row_record unpack_record(uint64_t bits)
{
    uint32_t high = (uint32_t)(bits >> 32);
    row_record row = {(int32_t)(uint32_t)bits, (int32_t)(high & 0xffff),
                      (int32_t)(high >> 16 & 1023), (int32_t)(high >> 26 & 31),
                      (int32_t)(high >> 31)};
    return row;
}

FERRY_FORCE_INLINE int32_t steps_for(int32_t length, int32_t lane_bits)
{
    return (length + (1 << lane_bits) - 1) >> lane_bits;
}

/* What one lane of a slice works on. */
typedef struct {
    int32_t row;  /* or -1 */
    int32_t part; /* which of the row's lanes it is */
    int32_t base;
    int32_t steps;      /* the rest of the slice's are padding */
    int32_t index_lane; /* where its index is among those of a step */
} lane_work;

FERRY_FORCE_INLINE lane_work work_in_slice(slice s, FERRY_GLOBAL const uint64_t *records,
                                           int32_t lane)
{
    int32_t rank = lane >> s.lane_bits, part = lane - (rank << s.lane_bits), length = s.length;
    lane_work own = {-1, part, 0, 0, 0};
    if (rank >= s.rows)
        return own;
    own.index_lane = part;
    if (s.kind == SLICE_OF_DIAGONALS) {
        own.row = s.first + rank;
        own.base = s.base + rank;
    } else {
        row_record row = unpack_record(FERRY_LOAD_STREAMING(uint64_t, records + s.first + rank));
        own.row = (s.first & -WINDOW_ROWS) + row.place;
        if (s.kind != SLICE_OF_PIECE) {
            own.base = row.base;
            own.index_lane += row.shape << s.lane_bits;
            length = row.length;
        }
    }
    own.steps = steps_for(length - part, s.lane_bits);
    return own;
}

/* How many indices a step has. */
FERRY_FORCE_INLINE int32_t index_stride(slice s)
{
    return s.shapes << s.lane_bits;
}

FERRY_FORCE_INLINE int32_t column_in_slice(slice s, FERRY_GLOBAL const uint16_t *indices,
                                           lane_work own, int32_t step)
{
    FERRY_GLOBAL const uint16_t *narrow = indices + s.first_index;
    const int32_t at = step * index_stride(s) + own.index_lane;
    return own.base + (s.is_wide ? ((FERRY_GLOBAL const int32_t *)narrow)[at] : narrow[at]);
}

#endif
