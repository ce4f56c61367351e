/* Goes through a window row by row, in the order of its slices. */
#ifndef FERRY_SPARSE_AUTO_WINDOWS_WALK_H
#define FERRY_SPARSE_AUTO_WINDOWS_WALK_H

#include "sparse/auto/windows/layout.h"

enum { WALKING_SCRATCH_BYTES = WINDOW_SUMS * sizeof(int16_t) };

typedef struct {
    window w;
    FERRY_GLOBAL const uint16_t *words;
    FERRY_LOCAL int16_t *row_of_rank; /* or -1 */
    ferry_index skipped;              /* entries, which earlier pieces have */

    int32_t next_slice, first_rank, rank;
    slice_header s;
    ferry_index first_value, first_code; /* of that slice */

    /* The row at hand. */
    ferry_index row, start; /* in the user's arrays */
    int32_t length, lane, level;
} window_walk;

FERRY_FORCE_INLINE window_walk begin_walk(window w, FERRY_GLOBAL const uint16_t *words,
                                          FERRY_GLOBAL const piece *pieces,
                                          FERRY_LOCAL int16_t *row_of_rank)
{
    for (int32_t rank = 0; rank < WINDOW_SUMS - WINDOW_ROWS + w.rows; rank++)
        row_of_rank[rank] = -1;
    for (int32_t row = 0; row < w.rows; row++)
        row_of_rank[words[ranks_at(w) + row]] = (int16_t)row;
    const ferry_index earlier_pieces = w.piece < 0 ? 0 : pieces[w.piece].number;
    const window_walk at = {w,
                            words,
                            row_of_rank,
                            earlier_pieces * WINDOW_PIECE_ENTRIES,
                            0,
                            0,
                            -1,
                            {0, 0, 0},
                            w.first_value,
                            0,
                            0,
                            0,
                            0,
                            0,
                            0};
    return at;
}

/* Returns false after the last. */
FERRY_FORCE_INLINE bool next_row(window_walk *at, SPANS_PARAMETER)
{
    do {
        if (++at->rank == at->first_rank + sums_of(at->s)) {
            if (at->next_slice == at->w.slices)
                return false;
            at->first_rank = at->rank;
            at->first_value += values_of(at->s);
            at->first_code += codes_of(at->s);
            at->s = unpack_header(at->words[headers_at(at->w) + at->next_slice++]);
        }
    } while (at->row_of_rank[at->rank] < 0);
    const int32_t within = at->rank - at->first_rank;
    at->lane = at->s.kind == SLICE_OF_ONE_NODE ? 0 : within % SLICE_LANES;
    at->level = at->s.kind == SLICE_OF_ONE_NODE ? within : within / SLICE_LANES;
    at->row = at->w.first_row + at->row_of_rank[at->rank];
    at->start = POSITION(starts, at->row) + at->skipped;
    at->length = (int32_t)lesser(POSITION(ends, at->row) - at->start, WINDOW_PIECE_ENTRIES);
    return true;
}

/* Of the row's k-th entry, as are the next two. */
FERRY_FORCE_INLINE ferry_index value_place(const window_walk *at, ferry_index k)
{
    const bool is_across = at->s.kind == SLICE_OF_ONE_NODE;
    const ferry_index step = is_across ? k >> 3 : k, lane = is_across ? k & 7 : at->lane;
    return at->first_value + (step * at->s.height + at->level) * SLICE_LANES + lane;
}

FERRY_FORCE_INLINE ferry_index code_place(const window_walk *at, ferry_index k)
{
    return at->first_code + (at->s.kind == SLICE_OF_NODES ? k * SLICE_LANES + at->lane : k);
}

FERRY_FORCE_INLINE ferry_index column_at(const window_walk *at, ferry_index k)
{
    return at->w.base + (at->s.kind == SLICE_OF_DIAGONALS ? at->lane : 0) +
           decoded(at->w.coding, at->words + at->w.first_word, at->words + codes_at(at->w),
                   code_place(at, k));
}

#endif
