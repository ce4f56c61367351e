#include "position_kernels.h"

#include "indices.h"

#include <ferry/require.h>

#define AT(positions, k) ferry_position_(positions, positions##_bytes, k)
#define FAULTY_OFFSETS "the offsets of the segments do not rise from 0 to the count"

FERRY_KERNEL(ferry_find_longest_segment, POSITIONS_WITH_BYTES(offsets), (ferry_index, segments),
             (ferry_index, count), (FERRY_RESULT(ferry_index), longest))
{
    FERRY_REDUCE(s, FERRY_MAX(ferry_index, longest)) {
        const ferry_index end = AT(offsets, s), begin = AT(offsets, greater(s - 1, 0));
        const bool is_sound = begin >= 0 && begin <= end && end <= count && (s > 0 || end == 0) &&
                              (s < segments || end == count);
        longest = greater(longest, is_sound ? end - begin : INT64_MAX);
    }
}

FERRY_KERNEL(ferry_find_stray_index, POSITIONS_WITH_BYTES(indices), (ferry_index, limit),
             (FERRY_RESULT(ferry_index), stray))
{
    FERRY_REDUCE(k, FERRY_MIN(ferry_index, stray))
        stray = lesser(stray, (uint64_t)AT(indices, k) < (uint64_t)limit ? INT64_MAX : k);
}

FERRY_KERNEL(ferry_measure_segments, POSITIONS_WITH_BYTES(offsets),
             (FERRY_INOUT(const ferry_index), segments), (ferry_index, room),
             (FERRY_OUT(int64_t), lengths))
{
    FERRY_FOR(s) {
        if (s < *segments && *segments <= room)
            lengths[s] = AT(offsets, s + 1) - AT(offsets, s);
    }
}

FERRY_FUNCTION ferry_cut_ cut_at(FERRY_GLOBAL const int32_t *offsets, int offsets_bytes,
                                 ferry_index segments, ferry_index place)
{
    ferry_index low = 0, high = segments;
    while (low < high) {
        const ferry_index middle = high - (high - low) / 2;
        if (AT(offsets, middle) + middle <= place)
            low = middle;
        else
            high = middle - 1;
    }
    ferry_cut_ cut = {place - low, low};
    return cut;
}

/* A failure may end a thread's whole share, so the last iteration reports it. */
FERRY_KERNEL(ferry_cut_merge_path, POSITIONS_WITH_BYTES(offsets), (ferry_index, segments),
             (ferry_index, count), (ferry_index, tile), (FERRY_INOUT(const ferry_index), longest),
             (FERRY_INOUT(const ferry_index), found), (FERRY_OUT(ferry_cut_), cuts))
{
    FERRY_FOR(k) {
        const bool is_faulty = longest && *longest == INT64_MAX;
        const bool is_too_many = found && *found > segments;
        const ferry_index ends = found ? *found : segments;
        ferry_cut_ cut = {0, 0};
        if (!is_faulty && !is_too_many)
            cut = cut_at(offsets, offsets_bytes, ends, lesser(k * tile, count + ends));
        cuts[k] = cut;
        if (k > 0 && k * tile >= count + segments && is_faulty)
            FERRY_ALWAYS_ABORT(FAULTY_OFFSETS);
    }
}

FERRY_KERNEL(ferry_find_tile_heads, (ferry_merging_, job), (FERRY_INOUT(const int32_t), offsets),
             (ferry_index, segments), (FERRY_INOUT(ferry_merge_state_), state),
             (FERRY_OUT(ferry_tile_head_), heads))
{
    const int offsets_bytes = job.offset_bytes;
    FERRY_FOR(tile) {
        ferry_tile_head_ head = {segments - 1, tile < job.tiles ? 0 : job.count, job.count};
        if (offsets && state->longest == INT64_MAX) {
            if (tile == 0)
                FERRY_ALWAYS_ABORT(FAULTY_OFFSETS);
            continue;
        }
        if (offsets && tile < job.tiles) {
            head.segment =
                ferry_segment_of_(offsets, offsets_bytes, 0, segments - 1, tile * job.tile);
            head.begin = AT(offsets, head.segment);
            head.end = AT(offsets, head.segment + 1);
        }
        heads[tile] = head;
        if (tile == 0)
            state->cuts_cross = 0;
        if (tile == 0 && !offsets)
            state->longest = job.count;
    }
}

FERRY_KERNEL(ferry_find_crossed_cuts, (ferry_merging_, job),
             (FERRY_INOUT(const ferry_index), longest),
             (FERRY_INOUT(const ferry_tile_head_), heads), (FERRY_INOUT(const ferry_index), cuts),
             (FERRY_RESULT(ferry_index), cross))
{
    FERRY_REDUCE(task, FERRY_BIT_OR(ferry_index, cross)) {
        if (!ferry_pass_is_needed_(job, *longest))
            continue;
        const ferry_piece_of_sort_ piece =
            ferry_piece_to_merge_(job, heads, cuts, false, task / 2, (int)(task % 2));
        cross |= piece.left < 0 || piece.left > piece.count;
    }
}

FERRY_KERNEL(ferry_move_words, POSITIONS_WITH_BYTES(sources), (ferry_index, words),
             (int32_t, word_bytes), (FERRY_INOUT(const ferry_index), moved),
             (FERRY_INOUT(const ferry_index), longest), (FERRY_INOUT(const uint8_t), from),
             (FERRY_OUT(uint8_t), to))
{
    FERRY_FOR(k, word) {
        if ((moved && k >= *moved) || (longest && *longest == INT64_MAX))
            continue;
        const ferry_index source = AT(sources, k) * words + word;
        if (word_bytes == 1)
            to[k * words + word] = from[source];
        else
            ferry_set_word_(to, 4, k * words + word, ferry_word_(from, 4, source));
    }
}
