/* What one lane has of a tile. */
#ifndef FERRY_SPARSE_AUTO_TILES_LANE_H
#define FERRY_SPARSE_AUTO_TILES_LANE_H

#include "sparse/auto/operands.h"
#include "sparse/auto/tiles/product_kernels.h"

enum { VALUES_PER_LOAD = 16 / sizeof(scalar), REALS_PER_VALUE = sizeof(scalar) / sizeof(real) };
enum { REALS_PER_LOAD = VALUES_PER_LOAD * REALS_PER_VALUE };
typedef FERRY_VECTOR(real, REALS_PER_LOAD) loaded_reals;
typedef FERRY_VECTOR(uint32_t, 4) loaded_words;

typedef struct {
    FERRY_GLOBAL const tile *tiles;
    FERRY_GLOBAL const uint16_t *marks;
    FERRY_GLOBAL const uint32_t *codes, *extras;
    FERRY_GLOBAL const scalar *values;
    int is_cached;
} tiled_panel;

// clang-format off
#define GATHERED_TILES {tiles, marks, codes, extras, values, is_cached}
// clang-format on

typedef struct {
    scalar values[LANE_SLOTS];
    int32_t columns[LANE_SLOTS]; /* or -1 */
    uint32_t mark;
} lane_entries;

#define LOAD_ENTRIES(V, address) \
    (a->is_cached ? FERRY_LOAD(V, address) : FERRY_LOAD_STREAMING(V, address))

FERRY_FORCE_INLINE void load_lane(const tiled_panel *a, ferry_index which, tile t, ferry_index lane,
                                  lane_entries *own)
{
    const loaded_words codes =
        LOAD_ENTRIES(loaded_words, a->codes + which * TILE_CODE_WORDS + 4 * lane);
    FERRY_GLOBAL const real *reals = (FERRY_GLOBAL const real *)(a->values + which * TILE_SLOTS);
    FERRY_UNROLL
    for (int32_t load = 0; load < LANE_SLOTS / VALUES_PER_LOAD; load++) {
        const loaded_reals some =
            LOAD_ENTRIES(loaded_reals, reals + (load * TILE_LANES + lane) * REALS_PER_LOAD);
        FERRY_UNROLL
        for (int32_t k = 0; k < VALUES_PER_LOAD; k++)
            own->values[load * VALUES_PER_LOAD + k] =
                from_parts(some[k * REALS_PER_VALUE], some[(k + 1) * REALS_PER_VALUE - 1]);
    }
    own->mark = a->marks[which * TILE_LANES + lane];
    if (t.coding == DIRECT_CODES) {
        FERRY_UNROLL
        for (int32_t k = 0; k < LANE_SLOTS; k++)
            own->columns[k] = direct_column(t, half_of(codes[k / 2], k));
    } else if (t.coding == PAGED_CODES) {
        FERRY_UNROLL
        for (int32_t k = 0; k < LANE_SLOTS; k++)
            own->columns[k] = paged_column(extras_of(t, a->extras), half_of(codes[k / 2], k));
    } else {
        const loaded_words highs =
            FERRY_LOAD_STREAMING(loaded_words, extras_of(t, a->extras) + 4 * lane);
        FERRY_UNROLL
        for (int32_t k = 0; k < LANE_SLOTS; k++)
            own->columns[k] = wide_column(half_of(highs[k / 2], k), half_of(codes[k / 2], k));
    }
}

/* Whether the row that is open after `lane` was so already `distance` lanes before. */
FERRY_FORCE_INLINE bool continues_row(tile t, ferry_index lane, int32_t distance)
{
    return lane >= distance &&
           (t.ending_lanes << (TILE_LANES - 1 - lane)) >> (TILE_LANES - distance) == 0;
}

#endif
