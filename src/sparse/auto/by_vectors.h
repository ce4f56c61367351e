/* The product for CPUs: one thread runs all of a slice's lanes, as a vector where it can. */

enum { HEIGHT = CPU_SLICE_HEIGHT };
/* Rows that are not diagonals go a few at a time, since each takes two registers. */
enum { STRIP = 4 };
enum { AHEAD = 2048 };

#define EACH_OF(lane, lanes) \
    FERRY_UNROLL             \
    for (int32_t lane = 0; lane < (lanes); lane++)

FERRY_FORCE_INLINE ferry_index index_at(FERRY_GLOBAL const uint16_t *indices, bool is_wide,
                                        ferry_index at)
{
    return is_wide ? ((FERRY_GLOBAL const int32_t *)indices)[at] : indices[at];
}

FERRY_FORCE_INLINE void multiply_diagonals(const sliced_product *p, slice s)
{
    FERRY_GLOBAL const uint16_t *indices = p->indices + s.first_index;
    FERRY_GLOBAL const scalar *values = p->values + s.first_value, *x = p->x + s.base;
    FERRY_GLOBAL scalar *y = p->y + s.first;
#ifdef COMPLEX
    scalar sums[HEIGHT];
    EACH_OF(lane, HEIGHT)
        sums[lane] = zero();
    for (ferry_index step = 0; step < s.length; step++, values += HEIGHT) {
        ferry_index index = index_at(indices, s.is_wide, step);
        EACH_OF(lane, HEIGHT)
            sums[lane] = plus(sums[lane], times(values[lane], x[index + lane]));
    }
    EACH_OF(lane, HEIGHT)
        update(y + lane, p->factors, sums[lane]);
#else
    typedef FERRY_VECTOR(real, HEIGHT) lanes;
    lanes sums = FERRY_SPLAT(lanes, 0);
    for (ferry_index step = 0; step < s.length; step++, values += HEIGHT) {
        FERRY_PREFETCH(values + AHEAD / sizeof(scalar));
        sums += FERRY_LOAD(lanes, values) *
                FERRY_LOAD_UNALIGNED(lanes, x + index_at(indices, s.is_wide, step));
    }
    sums *= narrowed(p->factors.alpha);
    if (!is_zero(narrowed(p->factors.beta)))
        sums += narrowed(p->factors.beta) * FERRY_LOAD_UNALIGNED(lanes, y);
    FERRY_STORE_UNALIGNED(lanes, y, sums);
#endif
}

FERRY_FORCE_INLINE void sum_strip_as(bool is_wide, const sliced_product *p, slice s, int32_t first,
                                     const seat *seats, scalar *sums)
{
    FERRY_GLOBAL const uint16_t *indices = p->indices + s.first_index;
    FERRY_GLOBAL const scalar *values = p->values + s.first_value + first, *x = p->x;
    ferry_index stride = index_stride(s);
    int32_t fewest = seats[0].steps, most = fewest;
    EACH_OF(lane, STRIP) {
        sums[lane] = zero();
        fewest = seats[lane].steps < fewest ? seats[lane].steps : fewest;
        most = seats[lane].steps > most ? seats[lane].steps : most;
    }
    for (int32_t step = 0; step < fewest; step++, values += HEIGHT, indices += stride << is_wide) {
        FERRY_PREFETCH(values + AHEAD / sizeof(scalar));
        FERRY_PREFETCH(indices + AHEAD / 4);
        EACH_OF(lane, STRIP) {
            ferry_index index = index_at(indices, is_wide, seats[lane].index_lane);
            sums[lane] = plus(sums[lane], times(values[lane], x[seats[lane].base + index]));
        }
    }
    if (most == fewest)
        return;
    EACH_OF(lane, STRIP) {
        for (ferry_index step = 0; step < seats[lane].steps - fewest; step++) {
            ferry_index index = index_at(indices, is_wide, step * stride + seats[lane].index_lane);
            sums[lane] =
                plus(sums[lane], times(values[step * HEIGHT + lane], x[seats[lane].base + index]));
        }
    }
}

/* Gives the seats and the sums of the lanes from `first`. */
FERRY_FORCE_INLINE void sum_strip(const sliced_product *p, slice s, int32_t first, seat *seats,
                                  scalar *sums)
{
    EACH_OF(lane, STRIP)
        seats[lane] = seat_of(p, s, (first + lane) & (HEIGHT - 1));
    if (s.is_wide)
        sum_strip_as(true, p, s, first, seats, sums);
    else
        sum_strip_as(false, p, s, first, seats, sums);
}

/* The usual slice: a row to each lane. */
FERRY_FORCE_INLINE void multiply_full_slice(const sliced_product *p, slice s)
{
    /* So they are already, but now the compiler knows. */
    s.kind = SLICE_OF_ROWS;
    s.rows = HEIGHT;
    s.lane_bits = 0;
    for (int32_t first = 0; first < HEIGHT; first += STRIP) {
        seat seats[STRIP];
        scalar sums[STRIP];
        sum_strip(p, s, first, seats, sums);
        EACH_OF(lane, STRIP)
            update(p->y + seats[lane].row, p->factors, sums[lane]);
    }
}

FERRY_FUNCTION void multiply_any_slice(const sliced_product *p, ferry_index which, slice s)
{
    scalar totals[HEIGHT];
    int32_t rows[HEIGHT];
    EACH_OF(rank, HEIGHT) {
        totals[rank] = zero();
        rows[rank] = -1;
    }
    for (int32_t first = 0; first < HEIGHT; first += STRIP) {
        seat seats[STRIP];
        scalar sums[STRIP];
        sum_strip(p, s, first, seats, sums);
        EACH_OF(lane, STRIP) {
            int32_t rank = (first + lane) >> s.lane_bits;
            totals[rank] = plus(totals[rank], sums[lane]);
            rows[rank] = seats[lane].row;
        }
    }
    if (s.kind == SLICE_OF_PIECE) {
        int32_t pieces = hand_in_piece(p, which, s, totals[0]);
        if (pieces == 0)
            return;
        totals[0] = zero();
        for (int32_t piece = 0; piece < pieces; piece++)
            totals[0] = plus(totals[0], load_handed_over(p->piece_sums + which - s.base + piece));
    }
    for (int32_t rank = 0; rank < s.rows; rank++)
        update(p->y + rows[rank], p->factors, totals[rank]);
}

/* In bytes of the matrix, with an allowance for each row. */
FERRY_FUNCTION ferry_index cost_before(FERRY_GLOBAL const slice *slices, ferry_index which)
{
    enum { ROW_COST = 24 };
    return slices[which].first_value * (ferry_index)sizeof(scalar) + 2 * slices[which].first_index +
           which * HEIGHT * ROW_COST;
}

FERRY_FUNCTION ferry_index first_of_share(FERRY_GLOBAL const slice *slices, ferry_index count,
                                          ferry_index share, ferry_index shares)
{
    ferry_index wanted = (cost_before(slices, count - 1) / shares + 1) * share;
    ferry_index low = 0, high = share == 0 ? 0 : count;
    while (low < high) {
        ferry_index middle = low + (high - low) / 2;
        if (cost_before(slices, middle) >= wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

FERRY_SIZED_KERNEL(TYPED(ferry_spmv_slices_by_vectors), 1, SHARED_SLICED_PRODUCT(scalar))
{
    const sliced_product p = GATHERED_PARAMETERS;
    FERRY_TEAMS(share) {
        ferry_index first = first_of_share(slices, count, share, shares);
        ferry_index end = first_of_share(slices, count, share + 1, shares);
        FERRY_SINGLE
        {
            for (ferry_index which = first; which < end; which++) {
                const slice s = slices[which];
                if (s.kind == SLICE_OF_DIAGONALS)
                    multiply_diagonals(&p, s);
                else if (s.rows == HEIGHT)
                    multiply_full_slice(&p, s);
                else
                    multiply_any_slice(&p, which, s);
            }
        }
    }
}
