#include "sparse/auto/slices/planning_kernels.h"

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

FERRY_FOR_GPUS
FERRY_KERNEL(ferry_spmv_sort_batches, SORT_BATCHES)
{
    FERRY_SCRATCH(int32_t, keys, WINDOW_ROWS);
    FERRY_SCRATCH(int32_t, sorted, WINDOW_ROWS);
    FERRY_TEAMS(batch) {
        ferry_index first = batch * rules.batch_rows;
        int32_t count = (int32_t)lesser(rules.batch_rows, rows - first);
        FERRY_TEAM_FOR(place, 0, count) {
            ferry_index length = lesser(SPAN_LENGTH(first + place), rules.piece_entries + 1);
            keys[place] = sorting_key(length, place);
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
    for (; 2 << bits <= SLICE_HEIGHT && steps_for(length, bits) > 1; bits++) {
        if (steps_for(length, bits) > rules.most_steps)
            continue;
        int32_t room = SLICE_HEIGHT >> bits, entries = 0;
        for (ferry_index at = first; at < lesser(first + room, end); at++)
            entries += unpack_record(records[at]).length;
        if (100 * entries >= LEAST_FILL_PERCENT * room * length)
            break;
    }
    slice s = {0, 0, (int32_t)first, 0, (uint16_t)length, SLICE_OF_ROWS, 0, 0, (uint8_t)bits, 0, 0};
    s.rows = (uint8_t)lesser(SLICE_HEIGHT >> bits, end - first);
    return s;
}

/* Counts the shapes, and finds the slice's kind. */
FERRY_FUNCTION slice classify_slice(FERRY_GLOBAL const uint64_t *records, slice s)
{
    const row_record top = unpack_record(records[s.first]);
    bool is_in_step = s.rows == SLICE_HEIGHT;
    s.shapes = 1;
    s.is_wide = (uint8_t)top.is_wide;
    for (int32_t rank = 1; rank < s.rows; rank++) {
        row_record row = unpack_record(records[s.first + rank]);
        is_in_step &= row.place - top.place == rank && row.base - top.base == rank;
        s.is_wide |= (uint8_t)row.is_wide;
        s.shapes = (uint8_t)(s.shapes + row.shape);
    }
    if (is_in_step && s.shapes == 1) {
        s.kind = SLICE_OF_DIAGONALS;
        s.base = top.base;
    }
    return s;
}

FERRY_FUNCTION void number_shapes(FERRY_GLOBAL uint64_t *records, slice s)
{
    for (int32_t rank = 0, shape = 0; rank < s.rows; rank++) {
        row_record row = unpack_record(records[s.first + rank]);
        shape += rank > 0 && row.shape;
        row.shape = shape;
        records[s.first + rank] = pack_record(row);
    }
}

FERRY_FUNCTION int encoding_of(slice s)
{
    if (s.kind != SLICE_OF_ROWS)
        return s.kind == SLICE_OF_PIECE ? IN_PIECES : ON_DIAGONALS;
    if (4 * s.shapes <= 3 * s.rows)
        return WITH_SHARED_INDICES;
    return s.is_wide ? WITH_32_BITS : WITH_16_BITS;
}

FERRY_FUNCTION unit_totals append_slice(slice s, unit_totals sums, FERRY_GLOBAL slice *slices)
{
    s.first_value = sums.values;
    s.first_index = sums.indices;
    if (slices)
        slices[sums.units] = s;
    int32_t steps = steps_for(s.length, s.lane_bits), values = steps * SLICE_HEIGHT;
    /* A step of whole indices then touches no more of memory's sectors than it must. */
    int32_t alignment = SLICE_HEIGHT / 2;
    sums.units++;
    sums.values += values;
    sums.indices += divide_up((steps * index_stride(s)) << s.is_wide, alignment) * alignment;
    /* Constant indices keep the totals in registers. */
    FERRY_UNROLL
    for (int encoding = 0; encoding < ENCODINGS; encoding++)
        sums.values_by_encoding[encoding] += encoding == encoding_of(s) ? values : 0;
    return sums;
}

FERRY_FUNCTION unit_totals append_pieces(slicing rules, ferry_index record, ferry_index length,
                                         unit_totals sums, FERRY_GLOBAL slice *slices)
{
    slice s = {0, 0, (int32_t)record, 0, 0, SLICE_OF_PIECE, 1, 1, 0, 1, 0};
    while (1 << s.lane_bits < SLICE_HEIGHT)
        s.lane_bits++;
    for (; length > 0; length -= rules.piece_entries) {
        s.base = (int32_t)sums.pieces++;
        s.length = (uint16_t)lesser(length, rules.piece_entries);
        sums = append_slice(s, sums, slices);
    }
    return sums;
}

FERRY_FOR_GPUS
FERRY_KERNEL(ferry_spmv_cut_slices, CUT_SLICES)
{
    FERRY_TEAMS(batch) {
        FERRY_SINGLE
        {
            ferry_index first = batch * rules.batch_rows;
            ferry_index end = lesser(first + rules.batch_rows, rows);
            unit_totals sums = {0, 0, 0, 0, {0}};
            if (slices)
                sums = totals[batch];
            for (ferry_index at = first; at < end;) {
                row_record top = unpack_record(records[at]);
                ferry_index row = (at & -WINDOW_ROWS) + top.place;
                if (top.length > rules.piece_entries) {
                    if (slices)
                        list_pieces(pieces + sums.pieces, row,
                                    divide_up(SPAN_LENGTH(row), rules.piece_entries));
                    sums = append_pieces(rules, at++, SPAN_LENGTH(row), sums, slices);
                } else {
                    slice s = classify_slice(records, size_slice(rules, records, at, end));
                    if (s.kind == SLICE_OF_DIAGONALS)
                        s.first = (int32_t)row;
                    else if (slices)
                        number_shapes(records, s);
                    sums = append_slice(s, sums, slices);
                    at += s.rows;
                }
            }
            totals[batch] = sums;
        }
    }
}

FERRY_FOR_GPUS
FERRY_KERNEL(ferry_spmv_fill_indices, SLICE_SOURCES, (FERRY_IN(int32_t), columns),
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
        ferry_index first = first_entry_of(rules, s, own, pieces, POSITIONS(starts));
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

/* A row's first lane reads for all its lanes and pieces, so repeated entries add up in order. */
FERRY_FOR_GPUS
FERRY_KERNEL(ferry_slices_add_diagonal, SLICES_IN, DIAGONAL_TERMS)
{
    FERRY_FOR(which, lane) {
        const slice top = slices[which];
        const lane_work first = work_in_slice(top, records, (int32_t)lane);
        const bool is_cut = top.kind == SLICE_OF_PIECE;
        if (first.row < 0 || first.part > 0 || (is_cut && pieces[top.base].number > 0))
            continue;
        for (int32_t number = 0; number < (is_cut ? pieces[top.base].count : 1); number++) {
            const slice s = slices[which + number];
            for (int32_t part = 0; part < 1 << s.lane_bits; part++) {
                const lane_work own = work_in_slice(s, records, (int32_t)lane + part);
                for (int32_t step = 0; step < own.steps; step++) {
                    if (column_in_slice(s, indices, own, step) == own.row)
                        diagonal[own.row] +=
                            REAL_AT(s.first_value + step * SLICE_HEIGHT + lane + part);
                }
            }
        }
    }
}
