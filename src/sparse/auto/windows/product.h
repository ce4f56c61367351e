/* The product with windows: one thread runs a slice's lanes as a vector. Loads set the pace as much
 * as bytes do, so each kind of slice fetches x with as few as it can. */
#include "sparse/auto/operands.h"
#include "sparse/auto/windows/lanes.h"
#include "sparse/auto/windows/product_kernels.h"

/* It counts, and does not move its pointers: LLVM 15 takes over 15 minutes to follow those through
 * all the branches. */
typedef struct {
    FERRY_GLOBAL const uint16_t *pages, *codes;
    FERRY_GLOBAL const scalar *values, *x;
    FERRY_LOCAL scalar *sums;
    ferry_index words_done, values_done, sums_done;
    int prefetches_x;
    lanes total; /* of all sums, which shows a NaN among them */
} window_cursor;

/* `coding` is a constant here and below, as are `lane` and `height` if lanes are unrolled. Two
 * lanes share a load. */
FERRY_FORCE_INLINE ferry_index column_of_lane(int32_t coding, FERRY_GLOBAL const uint16_t *pages,
                                              FERRY_GLOBAL const uint16_t *codes, int32_t lane)
{
    FERRY_GLOBAL const int32_t *words = (FERRY_GLOBAL const int32_t *)codes;
    if (coding == WIDE_CODES)
        return words[lane];
    return column_of_code(coding, pages, (uint32_t)words[lane / 2] >> lane % 2 * 16 & 0xffff);
}

FERRY_FORCE_INLINE void sum_nodes(window_cursor *at, int32_t coding, int32_t height, slice_header s)
{
    lanes sums[MAX_HEIGHT], value, factor;
    EACH_OF(level, height)
        SET_LANES(sums[level], zero());
    for (int32_t step = 0; step < s.steps; step++) {
        FERRY_GLOBAL const uint16_t *codes = at->codes + at->words_done;
        FERRY_PREFETCH(codes + WORDS_AHEAD);
        /* Wide codes are scattered ones. Past the window's last, the hint is wrong and harmless. */
        if (coding == WIDE_CODES && at->prefetches_x) {
            EACH_OF(lane, SLICE_LANES)
                FERRY_PREFETCH(at->x + decoded(coding, at->pages, codes, CODES_AHEAD + lane));
        }
        GATHER_LANES(factor, lane, at->x[column_of_lane(coding, at->pages, codes, lane)]);
        at->words_done += SLICE_LANES << (coding == WIDE_CODES);
        EACH_OF(level, height) {
            FERRY_GLOBAL const scalar *values = at->values + at->values_done;
            FERRY_PREFETCH(values + VALUES_AHEAD);
            LOAD_LANES(value, values);
            ADD_PRODUCTS(sums[level], value, factor);
            at->values_done += SLICE_LANES;
        }
    }
    EACH_OF(level, height) {
        ADD_LANES(at->total, sums[level]);
        if (s.kind == SLICE_OF_ONE_NODE) {
            at->sums[at->sums_done++] = SUM_OF_LANES(sums[level]);
        } else {
            STORE_LANES(at->sums + at->sums_done, sums[level]);
            at->sums_done += SLICE_LANES;
        }
    }
}

FERRY_FORCE_INLINE void sum_diagonals(window_cursor *at, int32_t coding, slice_header s)
{
    enum { COLUMNS_AHEAD = 256 };
    FERRY_GLOBAL const uint16_t *codes = at->codes + at->words_done;
    lanes sums, value, factor;
    SET_LANES(sums, zero());
    FERRY_PREFETCH(codes + WORDS_AHEAD);
    FERRY_PREFETCH(at->x + decoded(coding, at->pages, codes, s.steps - 1) + COLUMNS_AHEAD);
    for (int32_t step = 0; step < s.steps; step++, at->values_done += SLICE_LANES) {
        FERRY_GLOBAL const scalar *values = at->values + at->values_done;
        FERRY_PREFETCH(values + VALUES_AHEAD);
        LOAD_LANES(value, values);
        FERRY_GLOBAL const scalar *x = at->x + decoded(coding, at->pages, codes, step);
        LOAD_LANES(factor, x);
        ADD_PRODUCTS(sums, value, factor);
    }
    at->words_done += codes_of(s) << (coding == WIDE_CODES);
    ADD_LANES(at->total, sums);
    STORE_LANES(at->sums + at->sums_done, sums);
    at->sums_done += SLICE_LANES;
}

/* Returns the total of the sums. */
FERRY_FORCE_INLINE scalar sum_slices(int32_t coding, window w, FERRY_GLOBAL const uint16_t *words,
                                     FERRY_GLOBAL const scalar *values,
                                     FERRY_GLOBAL const scalar *x, const product_terms *p,
                                     int prefetches_x, FERRY_LOCAL scalar *sums)
{
    window_cursor at;
    at.prefetches_x = prefetches_x;
    at.pages = words + w.first_word;
    at.codes = words + codes_at(w);
    at.values = values + w.first_value;
    at.x = x;
    at.sums = sums;
    at.words_done = at.values_done = at.sums_done = 0;
    SET_LANES(at.total, zero());
    FERRY_GLOBAL const uint16_t *headers = words + headers_at(w);
    FERRY_GLOBAL const scalar *y = p->y + w.first_row;
    for (ferry_index slice = 0; slice < w.slices; slice++) {
        const slice_header s = unpack_header(headers[slice]);
        if (s.height == 1) {
            FERRY_PREFETCH(y + at.sums_done);
            if (s.kind == SLICE_OF_DIAGONALS)
                sum_diagonals(&at, coding, s);
            else
                sum_nodes(&at, coding, 1, s);
            continue;
        }
        for (int32_t level = 0; level < s.height; level++)
            FERRY_PREFETCH(y + at.sums_done + level * SLICE_LANES);
        if (!UNROLLS_LANES)
            sum_nodes(&at, coding, s.height, s);
        else if (s.height == 2)
            sum_nodes(&at, coding, 2, s);
        else if (s.height == 3)
            sum_nodes(&at, coding, 3, s);
        else
            sum_nodes(&at, coding, MAX_HEIGHT, s);
    }
    return SUM_OF_LANES(at.total);
}

/* Padding may have met an infinity or a NaN in x, so such rows are summed again without it. */
FERRY_FUNCTION void sum_again(window w, FERRY_GLOBAL const uint16_t *words, SPANS_PARAMETER,
                              FERRY_GLOBAL const piece *pieces, FERRY_GLOBAL const scalar *values,
                              FERRY_GLOBAL const scalar *x, FERRY_LOCAL int16_t *row_of_rank,
                              FERRY_LOCAL scalar *sums)
{
    for (window_walk at = begin_walk(w, words, pieces, row_of_rank); next_row(&at, SPANS);) {
        if (!is_nan(sums[at.rank]))
            continue;
        scalar sum = zero();
        for (int32_t k = 0; k < at.length; k++)
            sum = plus(sum, times(values[value_place(&at, k)], x[column_at(&at, k)]));
        sums[at.rank] = sum;
    }
}

FERRY_FORCE_INLINE void finish_piece(const product_terms *p, ferry_index which, ferry_index index,
                                     scalar sum)
{
    if (!hand_in_piece(p, index, sum))
        return;
    FERRY_GLOBAL scalar *sums = p->piece_sums + index - p->pieces[index].number;
    scalar of_row = zero();
    for (int32_t number = 0; number < p->pieces[index].count; number++)
        of_row = plus(of_row, load_handed_over(sums + number));
    finish_cut_row(p, which, index, of_row);
}

FERRY_FORCE_INLINE void finish_rows(const product_terms *p, window w,
                                    FERRY_GLOBAL const uint16_t *ranks,
                                    FERRY_LOCAL const scalar *sums)
{
    FERRY_GLOBAL scalar *y = p->y + w.first_row;
    const ferry_index whole = w.rows & -SLICE_LANES;
    const spmv_factors factors = p->factors;
    for (ferry_index row = 0; row < whole; row += SLICE_LANES) {
        lanes sum;
        GATHER_LANES(sum, lane, sums[ranks[row + lane]]);
        update_lanes(y + row, factors, &sum);
    }
    for (ferry_index row = whole; row < w.rows; row++)
        update(y + row, p->factors, sums[ranks[row]]);
}

FERRY_FORCE_INLINE double dot_over_rows(const product_terms *p, window w)
{
    double parts[SLICE_LANES] = {0}, dot = 0;
    const ferry_index whole = w.rows & -SLICE_LANES;
    for (ferry_index row = w.first_row; row < w.first_row + whole; row += SLICE_LANES) {
        EACH_OF(lane, SLICE_LANES)
            parts[lane] += DOT_TERM(p, row + lane);
    }
    for (ferry_index row = w.first_row + whole; row < w.first_row + w.rows; row++)
        dot += DOT_TERM(p, row);
    EACH_OF(lane, SLICE_LANES)
        dot += parts[lane];
    return dot;
}

FERRY_SIZED_KERNEL(TYPED(ferry_spmv_windows), 1, WINDOWED_PRODUCT(scalar))
{
    FERRY_SCRATCH(scalar, sums, WINDOW_SUMS);
    FERRY_SCRATCH(int16_t, row_of_rank, WINDOW_SUMS);
    const product_terms p = GATHERED_PRODUCT_TERMS;
    FERRY_TEAMS(share) {
        const ferry_index first = first_of_share(windows, split, share);
        const ferry_index end = first_of_share(windows, split, share + 1);
        FERRY_SINGLE
        {
            for (ferry_index which = first; which < end; which++) {
                const window w = windows[which];
                FERRY_GLOBAL const scalar *own_x = x + w.base;
                const scalar total =
                    w.coding == DIRECT_CODES
                        ? sum_slices(DIRECT_CODES, w, words, values, own_x, &p, prefetches_x, sums)
                    : w.coding == PAGED_CODES
                        ? sum_slices(PAGED_CODES, w, words, values, own_x, &p, prefetches_x, sums)
                        : sum_slices(WIDE_CODES, w, words, values, own_x, &p, prefetches_x, sums);
                if (is_nan(total))
                    sum_again(w, words, SPANS, pieces, values, x, row_of_rank, sums);
                if (w.piece >= 0) {
                    finish_piece(&p, which, w.piece, sums[0]);
                    continue;
                }
                finish_rows(&p, w, words + ranks_at(w), sums);
                if (WANTS_DOTS(&p))
                    dots[which] = dot_over_rows(&p, w);
            }
        }
    }
}

/* In the product's shares, so that each thread is the first to touch what it will read. */
FERRY_SIZED_KERNEL(TYPED(ferry_spmv_fill_windows), 1, FILL_WINDOWS(scalar))
{
    FERRY_SCRATCH(int16_t, row_of_rank, WINDOW_SUMS);
    FERRY_TEAMS(share) {
        const ferry_index first = first_of_share(windows, split, share);
        const ferry_index end = first_of_share(windows, split, share + 1);
        FERRY_SINGLE
        {
            for (ferry_index which = first; which < end; which++) {
                ferry_index cleared = windows[which].first_value;
                window_walk at = begin_walk(windows[which], words, pieces, row_of_rank);
                while (next_row(&at, SPANS)) {
                    for (const ferry_index stop = at.first_value + values_of(at.s); cleared < stop;)
                        values[cleared++] = zero();
                    for (int32_t k = 0; k < at.length; k++)
                        values[value_place(&at, k)] = given[at.start + k];
                }
            }
        }
    }
}
