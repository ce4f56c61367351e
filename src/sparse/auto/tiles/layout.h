/* Tiles: the format for short and uneven rows on a GPU. It is a segmented sum, much as in CSR5.
 *
 * A tile has as many whole rows as fit its slots, or one piece of a longer row. An empty row takes
 * a slot too. Each lane of a group has a run of adjacent slots, and a mark that tells where rows
 * end among them. So nothing is stored for a row, and every lane has the same work.
 *
 * Values, marks and 16 bits of each slot's code lie where the tile's number says, so their loads
 * need not wait for the tile's own record. A table of pages, or the high halves of wide codes, are
 * among the extras. */
#ifndef FERRY_SPARSE_AUTO_TILES_LAYOUT_H
#define FERRY_SPARSE_AUTO_TILES_LAYOUT_H

#include "sparse/auto/terms.h"

enum { TILE_LANES = 32, LANE_SLOTS = 8, TILE_SLOTS = TILE_LANES * LANE_SLOTS };

/* Codes lie two to a word. A slot without an entry has all bits of its code set. */
enum { TILE_CODE_WORDS = TILE_SLOTS / 2, NO_CODE = 0xffff, TILE_PAGE_BITS = 9 };

enum { EXTRA_ALIGNMENT = 8 }; /* in words */

typedef struct {
    _Alignas(16) uint32_t first; /* row; of a piece, its index */
    uint32_t base;         /* of direct codes; of others, where the extras are, in alignments */
    uint32_t ending_lanes; /* a bit for each lane in which a row ends */
    uint16_t rows; /* 0 for a piece, which is marked as one row that ends in the last slot */
    uint8_t coding;
    uint8_t reach; /* the most lanes over which a sum is carried */
} tile;

/* A mark has a bit for each of the lane's slots in which a row ends. Above them is the number of
 * rows that end in the lanes before. */
FERRY_FORCE_INLINE int32_t rows_before(uint32_t mark)
{
    return (int32_t)(mark >> LANE_SLOTS);
}

/* Neighbouring lanes load neighbouring 16 bytes, which are `per_load` values. */
FERRY_FORCE_INLINE int32_t place_of_slot(int32_t slot, int32_t per_load)
{
    const int32_t lane = slot / LANE_SLOTS, step = slot % LANE_SLOTS;
    return (step / per_load * TILE_LANES + lane) * per_load + step % per_load;
}

FERRY_FORCE_INLINE uint32_t half_of(uint32_t word, int32_t slot)
{
    return slot % 2 ? word >> 16 : word & 0xffff;
}

FERRY_FORCE_INLINE FERRY_GLOBAL const uint32_t *extras_of(tile t,
                                                          FERRY_GLOBAL const uint32_t *extras)
{
    return extras + (ferry_index)t.base * EXTRA_ALIGNMENT;
}

/* These give -1 for a slot without an entry. A page's entry in the table makes up for its number,
 * so that the whole code is added. */
FERRY_FORCE_INLINE int32_t direct_column(tile t, uint32_t code)
{
    return code == NO_CODE ? -1 : (int32_t)(t.base + code);
}

FERRY_FORCE_INLINE int32_t paged_column(FERRY_GLOBAL const uint32_t *pages, uint32_t code)
{
    return code == NO_CODE ? -1 : (int32_t)(pages[code >> TILE_PAGE_BITS] + code);
}

FERRY_FORCE_INLINE int32_t wide_column(uint32_t high, uint32_t low)
{
    return (int32_t)(high << 16 | low);
}

#endif
