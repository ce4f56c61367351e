#include "sparse/auto/planning_kernels.h"

/* Keys are distinct, and fall with the length and then with the place. */
FERRY_FORCE_INLINE int32_t sorting_key(ferry_index length, ferry_index place)
{
    return (int32_t)(length * WINDOW_ROWS + WINDOW_ROWS - 1 - place);
}

FERRY_FORCE_INLINE int32_t place_of(int32_t key)
{
    return WINDOW_ROWS - 1 - key % WINDOW_ROWS;
}

/* Such a row's rank is the next, which spares counting. Runs are short, since one lane does each.
 */
FERRY_FORCE_INLINE bool follows_its_equal(FERRY_LOCAL const int32_t *keys, ferry_index place)
{
    return place % 32 != 0 && keys[place] == keys[place - 1] - 1;
}

FERRY_KERNEL(ferry_spmv_sort_batches, (slicing, rules), (ferry_index, rows), (int32_t, row_lanes),
             POSITIONS_IN(starts), POSITIONS_IN(ends), (FERRY_IN(int32_t), columns),
             (FERRY_OUT(uint64_t), records))
{
    FERRY_SCRATCH(int32_t, keys, WINDOW_ROWS);
    FERRY_SCRATCH(int32_t, sorted, WINDOW_ROWS);
    FERRY_TEAMS(batch) {
        ferry_index first = batch * rules.batch_rows;
        int32_t count = (int32_t)lesser(rules.batch_rows, rows - first);
        FERRY_TEAM_FOR(place, 0, count) {
            ferry_index length = POSITION(ends, first + place) - POSITION(starts, first + place);
            keys[place] = sorting_key(lesser(length, rules.piece_entries + 1), place);
        }
        FERRY_TEAM_FOR(place, 0, count) {
            if (follows_its_equal(keys, place))
                continue;
            int32_t key = keys[place], rank = 0;
            for (int32_t other = 0; other < count; other++)
                rank += keys[other] > key;
            sorted[rank] = key;
            for (ferry_index next = place + 1; next < count && follows_its_equal(keys, next);
                 next++)
                sorted[++rank] = keys[next];
        }
        FERRY_GROUPS(rank, 0, count, row_lanes) {
            int32_t key = sorted[rank], last_key = sorted[rank > 0 ? rank - 1 : 0];
            int32_t length = key / WINDOW_ROWS, place = place_of(key);
            bool is_cut = length > rules.piece_entries;
            bool may_match = rank > 0 && last_key / WINDOW_ROWS == length;
            ferry_index start = POSITION(starts, first + place);
            ferry_index last_start = POSITION(starts, first + place_of(last_key));
            int32_t shift = may_match && length > 0 ? columns[start] - columns[last_start] : 0;
            int32_t lowest = INT32_MAX, highest = 0, differs = !may_match;
            FERRY_GROUP_REDUCE(k, 0, is_cut ? 0 : length, FERRY_MIN(int32_t, lowest),
                               FERRY_MAX(int32_t, highest), FERRY_BIT_OR(int32_t, differs)) {
                int32_t column = columns[start + k];
                lowest = column < lowest ? column : lowest;
                highest = column > highest ? column : highest;
                if (may_match)
                    differs |= column - columns[last_start + k] != shift;
            }
            FERRY_GROUP_SINGLE
            {
                row_record row = {length > 0 ? lowest : 0, length,
                                  (int32_t)((first + place) % WINDOW_ROWS), differs,
                                  highest - lowest > UINT16_MAX};
                if (is_cut)
                    row.base = (int32_t)divide_up(POSITION(ends, first + place) - start,
                                                  rules.piece_entries);
                records[first + rank] = pack_record(row);
            }
        }
    }
}

/* The longest row sets the steps of all, so a slice of uneven rows takes fewer, with more lanes. */
FERRY_FUNCTION slice size_slice(slicing rules, FERRY_GLOBAL const uint64_t *records,
                                ferry_index first, ferry_index end)
{
    enum { LEAST_FILL_PERCENT = 80 };
    int32_t length = unpack_record(records[first]).length, bits = 0;
    for (; 2 << bits <= rules.height && steps_for(length, bits) > 1; bits++) {
        if (steps_for(length, bits) > rules.most_steps)
            continue;
        int32_t room = rules.height >> bits, entries = 0;
        for (ferry_index at = first; at < lesser(first + room, end); at++)
            entries += unpack_record(records[at]).length;
        if (100 * entries >= LEAST_FILL_PERCENT * room * length)
            break;
    }
    slice s = {0, 0, (int32_t)first, 0, (uint16_t)length, SLICE_OF_ROWS, 0, 0, (uint8_t)bits, 0, 0};
    s.rows = (uint8_t)lesser(rules.height >> bits, end - first);
    return s;
}

/* Counts the shapes, and finds the slice's kind. */
FERRY_FUNCTION slice classify_slice(slicing rules, FERRY_GLOBAL const uint64_t *records, slice s)
{
    row_record top = unpack_record(records[s.first]), last = top;
    bool is_full = s.rows == rules.height, is_in_step = is_full;
    int32_t blocks = 1, block_lanes = 0;
    s.shapes = 1;
    s.is_wide = (uint8_t)top.is_wide;
    for (int32_t rank = 1; rank < s.rows; rank++) {
        row_record row = unpack_record(records[s.first + rank]);
        is_in_step &= row.place - top.place == rank && row.base - top.base == rank;
        s.is_wide |= (uint8_t)row.is_wide;
        s.shapes = (uint8_t)(s.shapes + row.shape);
        if ((row.shape || row.base != last.base) && blocks++ < MAX_BLOCKS)
            block_lanes = block_lanes << 8 | rank;
        last = row;
    }
    if (is_in_step && s.shapes == 1) {
        s.kind = SLICE_OF_DIAGONALS;
        s.base = top.base;
    } else if (rules.height == CPU_SLICE_HEIGHT && is_full && blocks <= MAX_BLOCKS) {
        s.kind = SLICE_OF_BLOCKS;
        s.base = block_lanes;
    } else if (rules.height == CPU_SLICE_HEIGHT && !(is_full && s.shapes == 1)) {
        /* A CPU lacks the registers to follow a shape for each lane. */
        s.shapes = (uint8_t)(rules.height >> s.lane_bits);
    }
    return s;
}

FERRY_FUNCTION void number_shapes(FERRY_GLOBAL uint64_t *records, slice s)
{
    for (int32_t rank = 0, shape = 0; rank < s.rows; rank++) {
        row_record row = unpack_record(records[s.first + rank]);
        shape += rank > 0 && (row.shape || s.shapes >= s.rows);
        row.shape = shape;
        if (has_whole_columns(s))
            row.base = 0;
        records[s.first + rank] = pack_record(row);
    }
}

FERRY_FUNCTION int sort_of(slice s)
{
    if (s.kind == SLICE_OF_DIAGONALS || s.kind == SLICE_OF_PIECE)
        return s.kind == SLICE_OF_PIECE ? PIECE_SLICES : DIAGONAL_SLICES;
    if (4 * s.shapes <= 3 * s.rows)
        return SHARING_SLICES;
    return s.is_wide ? WIDE_SLICES : NARROW_SLICES;
}

FERRY_FUNCTION slice_totals append_slice(slicing rules, slice s, slice_totals sums,
                                         FERRY_GLOBAL slice *slices)
{
    s.first_value = sums.values;
    s.first_index = sums.indices;
    if (slices)
        slices[sums.slices] = s;
    int32_t steps = steps_for(s.length, s.lane_bits), values = steps * rules.height;
    /* A step of whole indices then touches no more of memory's sectors than it must. */
    int32_t alignment = rules.height / 2;
    sums.slices++;
    sums.values += values;
    sums.indices += divide_up((steps * index_stride(s)) << s.is_wide, alignment) * alignment;
    sums.values_by_sort[sort_of(s)] += values;
    return sums;
}

FERRY_FUNCTION slice_totals append_pieces(slicing rules, ferry_index record, ferry_index length,
                                          slice_totals sums, FERRY_GLOBAL slice *slices)
{
    slice s = {0, 0, (int32_t)record, 0, 0, SLICE_OF_PIECE, 1, 1, 0, 1, 0};
    while (1 << s.lane_bits < rules.height)
        s.lane_bits++;
    for (; length > 0; length -= rules.piece_entries, s.base++) {
        s.length = (uint16_t)lesser(length, rules.piece_entries);
        sums = append_slice(rules, s, sums, slices);
    }
    return sums;
}

FERRY_KERNEL(ferry_spmv_cut_slices, (slicing, rules), (ferry_index, rows), POSITIONS_IN(starts),
             POSITIONS_IN(ends), (FERRY_INOUT(uint64_t), records),
             (FERRY_INOUT(slice_totals), totals), (FERRY_OUT(slice), slices))
{
    FERRY_TEAMS(batch) {
        FERRY_SINGLE
        {
            ferry_index first = batch * rules.batch_rows;
            ferry_index end = lesser(first + rules.batch_rows, rows);
            slice_totals sums = {0, 0, 0, {0}};
            if (slices)
                sums = totals[batch];
            for (ferry_index at = first; at < end;) {
                row_record top = unpack_record(records[at]);
                ferry_index row = (at & -WINDOW_ROWS) + top.place;
                if (top.length > rules.piece_entries) {
                    sums = append_pieces(rules, at++, POSITION(ends, row) - POSITION(starts, row),
                                         sums, slices);
                } else {
                    slice s = classify_slice(rules, records, size_slice(rules, records, at, end));
                    if (s.kind == SLICE_OF_DIAGONALS)
                        s.first = (int32_t)row;
                    else if (slices)
                        number_shapes(records, s);
                    sums = append_slice(rules, s, sums, slices);
                    at += s.rows;
                }
            }
            totals[batch] = sums;
        }
    }
}

FERRY_KERNEL(ferry_spmv_fill_indices, (slicing, rules), (FERRY_IN(slice), slices),
             (FERRY_IN(uint64_t), records), POSITIONS_IN(starts), (FERRY_IN(int32_t), columns),
             (FERRY_OUT(uint16_t), indices))
{
    FERRY_FOR(which, lane) {
        slice s = slices[which];
        lane_work own = work_in_slice(s, records, (int32_t)lane);
        int32_t above = (int32_t)lane - (1 << s.lane_bits);
        /* The first row of a shape writes it. */
        if (own.row < 0 ||
            (above >= 0 && work_in_slice(s, records, above).index_lane == own.index_lane))
            continue;
        ferry_index first = first_entry_of(rules, s, own, POSITIONS(starts));
        FERRY_GLOBAL uint16_t *narrow = indices + s.first_index;
        for (int32_t step = 0; step < steps_for(s.length, s.lane_bits); step++) {
            int32_t at = step * index_stride(s) + own.index_lane;
            int32_t index =
                step < own.steps ? columns[first + (step << s.lane_bits)] - own.base : 0;
            if (s.is_wide)
                ((FERRY_GLOBAL int32_t *)narrow)[at] = index;
            else
                narrow[at] = (uint16_t)index;
        }
    }
}

FERRY_KERNEL(ferry_spmv_sample_reuse, (ferry_index, spacing), (int32_t, line_bits),
             (ferry_index, words_per_run), (FERRY_IN(int32_t), columns),
             (FERRY_INOUT(uint32_t), seen), (FERRY_RESULT(int64_t), lines),
             (FERRY_RESULT(int64_t), descents))
{
    FERRY_REDUCE((run, k), FERRY_SUM(int64_t, lines), FERRY_SUM(int64_t, descents)) {
        ferry_index entry = run * spacing + k;
        int32_t line = columns[entry] >> line_bits;
        uint32_t bit = 1U << line % 32;
        FERRY_GLOBAL uint32_t *word = seen + run * words_per_run + line / 32;
        if (!(ferry_atomic_load(word) & bit))
            lines += !(ferry_atomic_or(word, bit) & bit);
        descents += k > 0 && columns[entry] < columns[entry - 1];
    }
}

FERRY_KERNEL(ferry_spmv_split_rows, (int32_t, column), POSITIONS_IN(starts), POSITIONS_IN(ends),
             (FERRY_IN(int32_t), columns), POSITIONS_OUT(splits))
{
    FERRY_FOR(row) {
        ferry_index low = POSITION(starts, row), high = POSITION(ends, row);
        while (low < high) {
            ferry_index middle = low + (high - low) / 2;
            if (columns[middle] >= column)
                high = middle;
            else
                low = middle + 1;
        }
        SET_POSITION(splits, row, low);
    }
}
