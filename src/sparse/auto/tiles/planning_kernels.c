#include "sparse/auto/tiles/planning_kernels.h"

FERRY_FORCE_INLINE void append_tile(unit_totals *sums, FERRY_GLOBAL tile *tiles, ferry_index first,
                                    int32_t rows)
{
    const tile t = {(uint32_t)first, 0, 0, (uint16_t)rows, 0, 0};
    if (tiles)
        tiles[sums->units] = t;
    sums->units++;
    sums->values += TILE_SLOTS;
}

FERRY_FOR_GPUS
FERRY_KERNEL(ferry_spmv_pack_tiles, PACK_TILES)
{
    FERRY_SCRATCH(uint16_t, slots, PACKED_ROWS);
    FERRY_TEAMS(batch) {
        const ferry_index first = batch * batch_rows;
        const int32_t count = (int32_t)lesser(batch_rows, rows - first);
        FERRY_TEAM_FOR(row, 0, count)
            slots[row] = (uint16_t)lesser(greater(1, SPAN_LENGTH(first + row)), TILE_SLOTS + 1);
        FERRY_SINGLE
        {
            unit_totals sums = {0, 0, 0, 0, {0}};
            /* The rest are zeros, and a copy of the whole would pass through memory on AMD. */
            if (tiles) {
                sums.units = totals[batch].units;
                sums.pieces = totals[batch].pieces;
                sums.values = totals[batch].values;
            }
            for (int32_t top = 0, end = 0; top < count; top = end) {
                int32_t used = 0;
                /* Four at a time, so that their loads overlap. */
                for (; end + 4 <= count; end += 4) {
                    const int32_t more =
                        slots[end] + slots[end + 1] + slots[end + 2] + slots[end + 3];
                    if (used + more > TILE_SLOTS)
                        break;
                    used += more;
                }
                while (end < count && used + slots[end] <= TILE_SLOTS)
                    used += slots[end++];
                if (end > top) {
                    append_tile(&sums, tiles, first + top, end - top);
                    continue;
                }
                const ferry_index cuts = divide_up(SPAN_LENGTH(first + top), TILE_SLOTS);
                if (tiles)
                    list_pieces(pieces + sums.pieces, first + top, cuts);
                for (ferry_index number = 0; number < cuts; number++)
                    append_tile(&sums, tiles, sums.pieces++, 0);
                end++;
            }
            totals[batch] = sums;
        }
    }
}

/* A hash table of the pages that a tile's columns lie in. A free bucket has -1. */
typedef struct {
    FERRY_LOCAL int32_t *pages, *numbers;
} page_table;

/* Enters the page if it is new. */
FERRY_FORCE_INLINE uint32_t bucket_of(page_table table, int32_t column)
{
    const int32_t page = column >> TILE_PAGE_BITS;
    for (uint32_t bucket = (uint32_t)page * 2654435761U >> 16;; bucket++) {
        const int32_t found =
            ferry_atomic_compare_exchange(table.pages + bucket % PAGE_BUCKETS, -1, page);
        if (found == -1 || found == page)
            return bucket % PAGE_BUCKETS;
    }
}

FERRY_FORCE_INLINE int32_t team_number_pages(FERRY_CONTEXT, page_table table,
                                             FERRY_LOCAL const int32_t *columns)
{
    int32_t count = 0;
    FERRY_TEAM_FOR(bucket, 0, PAGE_BUCKETS)
        table.pages[bucket] = -1;
    FERRY_TEAM_FOR(slot, 0, TILE_SLOTS) {
        if (columns[slot] >= 0)
            bucket_of(table, columns[slot]);
    }
    FERRY_TEAM_EXCLUSIVE_SCAN(bucket, 0, PAGE_BUCKETS, FERRY_SUM(int32_t, count), number,
                              (int32_t)(table.pages[bucket] >= 0))
        table.numbers[bucket] = number;
    return count;
}

FERRY_FORCE_INLINE uint32_t code_of(tile t, page_table table, int32_t column)
{
    if (column < 0 || t.coding == WIDE_CODES)
        return (uint32_t)column & NO_CODE;
    if (t.coding == DIRECT_CODES)
        return (uint32_t)column - t.base;
    return (uint32_t)(table.numbers[bucket_of(table, column)] << TILE_PAGE_BITS |
                      column % (1 << TILE_PAGE_BITS));
}

FERRY_FORCE_INLINE void team_write_codes(FERRY_CONTEXT, tile t, page_table table,
                                         FERRY_LOCAL const int32_t *columns,
                                         FERRY_GLOBAL uint32_t *codes,
                                         FERRY_GLOBAL uint32_t *extras)
{
    FERRY_TEAM_FOR(word, 0, TILE_CODE_WORDS) {
        const int32_t even = columns[2 * word], odd = columns[2 * word + 1];
        codes[word] = code_of(t, table, even) | code_of(t, table, odd) << 16;
        if (t.coding == WIDE_CODES)
            extras[word] = (uint32_t)even >> 16 | ((uint32_t)odd & 0xffff0000);
    }
    FERRY_TEAM_FOR(bucket, 0, t.coding == PAGED_CODES ? PAGE_BUCKETS : 0) {
        if (table.pages[bucket] >= 0)
            extras[table.numbers[bucket]] = (uint32_t)(table.pages[bucket] - table.numbers[bucket])
                                            << TILE_PAGE_BITS;
    }
}

FERRY_FORCE_INLINE uint32_t team_write_marks(FERRY_CONTEXT, tile_rows own,
                                             FERRY_GLOBAL uint16_t *marks)
{
    uint32_t ending_lanes = 0;
    FERRY_TEAM_REDUCE(lane, 0, TILE_LANES, FERRY_BIT_OR(uint32_t, ending_lanes)) {
        const int32_t first = (int32_t)lane * LANE_SLOTS, before = row_of_slot(own, first);
        uint32_t bits = 0;
        for (int32_t row = before; row < own.rows && own.row_ends[row] <= first + LANE_SLOTS; row++)
            bits |= 1U << (own.row_ends[row] - 1 - first);
        marks[lane] = (uint16_t)((uint32_t)before << LANE_SLOTS | bits);
        ending_lanes |= (uint32_t)(bits != 0) << lane;
    }
    return ending_lanes;
}

FERRY_FORCE_INLINE uint8_t reach_of(uint32_t ending_lanes)
{
    int32_t longest = 0;
    for (int32_t run = 1; ending_lanes; ending_lanes >>= 1) {
        longest = run > longest ? run : longest;
        run = ending_lanes & 1 ? 1 : run + 1;
    }
    return (uint8_t)longest;
}

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(ferry_spmv_code_tiles, CODING_LANES, CODE_TILES)
{
    /* More would save too little to pay for the lookups. */
    enum { MOST_PAGES = 3 * TILE_CODE_WORDS / 4 };
    FERRY_SCRATCH(int32_t, row_ends, TILE_SLOTS);
    FERRY_SCRATCH(int32_t, staged, TILE_SLOTS);
    FERRY_SCRATCH(int32_t, buckets, 2 * PAGE_BUCKETS);
    const page_table table = {buckets, buckets + PAGE_BUCKETS};
    FERRY_TEAMS(which) {
        tile t = tiles[which];
        if (extras && t.coding == DIRECT_CODES)
            continue;
        const tile_rows own = team_locate_rows(ferry_context, t, pieces, SPANS, row_ends);
        int32_t lowest = INT32_MAX, highest = 0;
        FERRY_TEAM_REDUCE(slot, 0, TILE_SLOTS, FERRY_MIN(int32_t, lowest),
                          FERRY_MAX(int32_t, highest)) {
            const ferry_index entry = entry_of_slot(own, SPANS, (int32_t)slot);
            const int32_t column = entry < 0 ? -1 : columns[entry];
            staged[slot] = column;
            lowest = column >= 0 && column < lowest ? column : lowest;
            highest = column > highest ? column : highest;
        }
        const bool is_direct = highest - lowest < NO_CODE;
        const int32_t pages = is_direct || t.coding == WIDE_CODES
                                  ? 0
                                  : team_number_pages(ferry_context, table, staged);
        if (!extras) {
            t.ending_lanes = team_write_marks(ferry_context, own, marks + which * TILE_LANES);
            t.coding = is_direct ? DIRECT_CODES : pages <= MOST_PAGES ? PAGED_CODES : WIDE_CODES;
            t.base = (uint32_t)lowest;
            FERRY_SINGLE
            {
                tile coded = t;
                coded.reach = reach_of(t.ending_lanes);
                const ferry_index words = t.coding == WIDE_CODES ? TILE_CODE_WORDS : pages;
                if (!is_direct)
                    coded.base = ferry_atomic_add(&counts->extra_alignments,
                                                  (uint32_t)divide_up(words, EXTRA_ALIGNMENT));
                if (t.coding == WIDE_CODES)
                    ferry_atomic_add(&counts->wide_tiles, 1U);
                tiles[which] = coded;
            }
        }
        if (extras || is_direct)
            team_write_codes(ferry_context, t, table, staged, codes + which * TILE_CODE_WORDS,
                             is_direct ? extras : extras + (ferry_index)t.base * EXTRA_ALIGNMENT);
    }
}

FERRY_FUNCTION int32_t column_in_tile(tile t, FERRY_GLOBAL const uint32_t *codes,
                                      FERRY_GLOBAL const uint32_t *extras, int32_t slot)
{
    const uint32_t code = half_of(codes[slot / 2], slot);
    if (t.coding == DIRECT_CODES)
        return direct_column(t, code);
    if (t.coding == PAGED_CODES)
        return paged_column(extras_of(t, extras), code);
    return wide_column(half_of(extras_of(t, extras)[slot / 2], slot), code);
}

/* A row's first piece reads for all, so repeated entries add up in order. */
FERRY_FOR_GPUS
FERRY_KERNEL(ferry_tiles_add_diagonal, (ferry_index, order), TILES_IN, DIAGONAL_TERMS)
{
    const int32_t per_load = floats ? 16 / sizeof(float) : 16 / sizeof(double);
    FERRY_FOR(first) {
        const tile top = tiles[first];
        if (top.rows == 0 && pieces[top.first].number > 0)
            continue;
        const ferry_index end = first + (top.rows == 0 ? pieces[top.first].count : 1);
        for (ferry_index which = first; which < end; which++) {
            ferry_index row = top.rows == 0 ? pieces[top.first].row : (int32_t)top.first;
            for (int32_t slot = 0; slot < TILE_SLOTS; slot++) {
                if (column_in_tile(tiles[which], codes + which * TILE_CODE_WORDS, extras, slot) ==
                    row % order)
                    diagonal[row] += REAL_AT(which * TILE_SLOTS + place_of_slot(slot, per_load));
                row += marks[which * TILE_LANES + slot / LANE_SLOTS] >> slot % LANE_SLOTS & 1;
            }
        }
    }
}
