/* The product for CPUs: one thread runs a slice's lanes as a vector. Loads set the pace as much as
 * bytes do, so each kind of slice fetches x with as few as it can. */

enum { HEIGHT = CPU_SLICE_HEIGHT };

/* How far ahead memory is asked for. A core's own guesses break down between slices. */
enum {
    VALUES_AHEAD = 6144 / sizeof(scalar),
    INDICES_AHEAD = 1536,
    ROWS_AHEAD = 256,
    SLICES_AHEAD = 8
};

/* Complex lanes are plain loops: unrolled, they gain little and take ten times as long to compile.
 */
#ifdef COMPLEX
#define EACH_OF(index, count) for (int32_t index = 0; index < (count); index++)
typedef struct {
    scalar of[HEIGHT];
} lanes;
#define LANE(all, lane) (all).of[lane]
#define ADD_PRODUCTS(sums, a, b) \
    EACH_OF(each, HEIGHT)        \
    LANE(sums, each) = plus(LANE(sums, each), times(LANE(a, each), LANE(b, each)))
#define LOAD_LANES(all, from) \
    EACH_OF(each, HEIGHT)     \
    LANE(all, each) = (from)[each]
#define SET_LANES(all, to) \
    EACH_OF(each, HEIGHT)  \
    LANE(all, each) = (to)
#else
#define EACH_OF(index, count) \
    FERRY_UNROLL              \
    for (int32_t index = 0; index < (count); index++)
/* gcc keeps a vector that is wider than the processor's in memory. */
enum {
    NATIVE_WIDTH = FERRY_VECTOR_BYTES / sizeof(real),
    PART_WIDTH = NATIVE_WIDTH < HEIGHT ? NATIVE_WIDTH : HEIGHT,
    PARTS = HEIGHT / PART_WIDTH
};
typedef FERRY_VECTOR(real, PART_WIDTH) lanes_part;
typedef struct {
    lanes_part of[PARTS];
} lanes;
#define LANE(all, lane) (all).of[(lane) / PART_WIDTH][(lane) % PART_WIDTH]
#define ADD_PRODUCTS(sums, a, b) \
    EACH_OF(each, PARTS)         \
    (sums).of[each] += (a).of[each] * (b).of[each]
#define LOAD_LANES(all, from) \
    EACH_OF(each, PARTS)      \
    (all).of[each] = FERRY_LOAD_UNALIGNED(lanes_part, (from) + each * PART_WIDTH)
#define SET_LANES(all, to) \
    EACH_OF(each, PARTS)   \
    (all).of[each] = FERRY_SPLAT(lanes_part, to)
#endif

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
    lanes sums, value, factor;
    SET_LANES(sums, zero());
    FERRY_PREFETCH(y + ROWS_AHEAD);
    FERRY_PREFETCH(x + index_at(indices, s.is_wide, s.length - 1) + ROWS_AHEAD);
    for (ferry_index step = 0; step < s.length; step++, values += HEIGHT) {
        FERRY_PREFETCH(values + VALUES_AHEAD);
        LOAD_LANES(value, values);
        LOAD_LANES(factor, x + index_at(indices, s.is_wide, step));
        ADD_PRODUCTS(sums, value, factor);
    }
#ifdef COMPLEX
    EACH_OF(lane, HEIGHT)
        update(y + lane, p->factors, LANE(sums, lane));
#else
    EACH_OF(part, PARTS) {
        lanes_part scaled = sums.of[part] * narrowed(p->factors.alpha);
        if (!is_zero(narrowed(p->factors.beta)))
            scaled += narrowed(p->factors.beta) * FERRY_LOAD_UNALIGNED(lanes_part, y);
        FERRY_STORE_UNALIGNED(lanes_part, y, scaled);
        y += PART_WIDTH;
    }
#endif
}

/* Each block's x multiplies all lanes, and a lane then takes the sum of its own block. */
FERRY_FORCE_INLINE void multiply_blocks(const sliced_product *p, slice s, bool is_wide)
{
    FERRY_GLOBAL const uint16_t *indices = p->indices + s.first_index;
    FERRY_GLOBAL const scalar *values = p->values + s.first_value, *x[MAX_BLOCKS];
    int32_t first_lanes[MAX_BLOCKS], shortest = s.length;
    row_record tops[MAX_BLOCKS];
    lanes sums[MAX_BLOCKS], value, factor;
    EACH_OF(b, MAX_BLOCKS) {
        first_lanes[b] = s.base >> 8 * b & 0xff;
        tops[b] = unpack_record(p->records[s.first + first_lanes[b]]);
        x[b] = p->x + tops[b].base;
        shortest = tops[b].length < shortest ? tops[b].length : shortest;
        SET_LANES(sums[b], zero());
    }
    for (int32_t step = 0; step < shortest;
         step++, values += HEIGHT, indices += s.shapes << is_wide) {
        FERRY_PREFETCH(values + VALUES_AHEAD);
        LOAD_LANES(value, values);
        EACH_OF(b, MAX_BLOCKS) {
            SET_LANES(factor, x[b][index_at(indices, is_wide, tops[b].shape)]);
            ADD_PRODUCTS(sums[b], value, factor);
        }
    }
    scalar picks[MAX_BLOCKS][HEIGHT];
    EACH_OF(b, MAX_BLOCKS) {
        for (int32_t step = 0; step < tops[b].length - shortest; step++) {
            LOAD_LANES(value, values + step * HEIGHT);
            SET_LANES(factor, x[b][index_at(indices, is_wide, step * s.shapes + tops[b].shape)]);
            ADD_PRODUCTS(sums[b], value, factor);
        }
        EACH_OF(lane, HEIGHT)
            picks[b][lane] = LANE(sums[b], lane);
    }
    FERRY_GLOBAL scalar *y = p->y + (s.first & -WINDOW_ROWS);
    EACH_OF(lane, HEIGHT) {
        int32_t own = 0;
        EACH_OF(b, MAX_BLOCKS - 1)
            own += lane < first_lanes[b];
        update(y + unpack_record(p->records[s.first + lane]).place, p->factors, picks[own][lane]);
    }
}

/* Whole columns say which x is needed next. Where the slices ahead are of another form, the hint
 * is wrong and does no harm. */
FERRY_FORCE_INLINE void look_ahead(const sliced_product *p, FERRY_GLOBAL const scalar *values,
                                   FERRY_GLOBAL const uint16_t *indices, bool is_whole)
{
    FERRY_PREFETCH(values + VALUES_AHEAD);
    FERRY_PREFETCH(indices + INDICES_AHEAD);
    if (is_whole) {
        EACH_OF(lane, HEIGHT)
            FERRY_PREFETCH(p->x + (uint32_t)index_at(indices, true, COLUMNS_AHEAD + lane));
    }
}

/* `stride` is 1 if all lanes have one shape, and otherwise HEIGHT. */
FERRY_FORCE_INLINE void sum_lanes_as(int32_t stride, bool is_wide, const sliced_product *p, slice s,
                                     const lane_work *work, scalar *totals)
{
    FERRY_GLOBAL const uint16_t *indices = p->indices + s.first_index;
    FERRY_GLOBAL const scalar *values = p->values + s.first_value, *x[HEIGHT];
    bool is_whole = is_wide && stride > 1;
    int32_t fewest = work[0].steps, step = 0;
    EACH_OF(lane, HEIGHT) {
        x[lane] = is_whole ? p->x : p->x + work[lane].base;
        fewest = work[lane].steps < fewest ? work[lane].steps : fewest;
    }
    lanes sums, value, factor;
    SET_LANES(sums, zero());
    factor = sums;
    for (; step < fewest; step++, values += HEIGHT, indices += stride << is_wide) {
        look_ahead(p, values, indices, is_whole);
        LOAD_LANES(value, values);
        SET_LANES(factor, zero()); /* or filling it would wait for the last step's */
        EACH_OF(lane, HEIGHT)
            LANE(factor, lane) = x[lane][index_at(indices, is_wide, lane % stride)];
        ADD_PRODUCTS(sums, value, factor);
    }
    /* Padding is zero, and stands in for x too: choosing an address takes no branch. */
    for (; step < work[0].steps; step++, values += HEIGHT, indices += stride << is_wide) {
        look_ahead(p, values, indices, is_whole);
        LOAD_LANES(value, values);
        SET_LANES(factor, zero());
        EACH_OF(lane, HEIGHT) {
            bool is_live = step < work[lane].steps;
            FERRY_GLOBAL const scalar *from = is_live ? x[lane] : values + lane;
            LANE(factor, lane) = from[is_live * index_at(indices, is_wide, lane % stride)];
        }
        ADD_PRODUCTS(sums, value, factor);
    }
    EACH_OF(lane, HEIGHT)
        totals[lane] = LANE(sums, lane);
}

FERRY_FORCE_INLINE void sum_lanes(const sliced_product *p, slice s, bool has_one_shape,
                                  lane_work *work, scalar *sums)
{
    EACH_OF(lane, HEIGHT)
        work[lane] = work_of_lane(p, s, lane);
    if (has_one_shape && s.is_wide)
        sum_lanes_as(1, true, p, s, work, sums);
    else if (has_one_shape)
        sum_lanes_as(1, false, p, s, work, sums);
    else if (s.is_wide)
        sum_lanes_as(HEIGHT, true, p, s, work, sums);
    else
        sum_lanes_as(HEIGHT, false, p, s, work, sums);
}

/* The usual slice: a row to each lane. */
FERRY_FORCE_INLINE void multiply_full_slice(const sliced_product *p, slice s)
{
    /* So they are already, but now the compiler knows. */
    s.kind = SLICE_OF_ROWS;
    s.rows = HEIGHT;
    s.lane_bits = 0;
    lane_work work[HEIGHT];
    scalar sums[HEIGHT];
    sum_lanes(p, s, s.shapes == 1, work, sums);
    EACH_OF(lane, HEIGHT)
        update(p->y + work[lane].row, p->factors, sums[lane]);
}

FERRY_FORCE_INLINE void multiply_any_slice(const sliced_product *p, ferry_index which, slice s)
{
    lane_work work[HEIGHT];
    scalar sums[HEIGHT];
    sum_lanes(p, s, false, work, sums);
    for (int32_t rank = 0; rank < s.rows; rank++) {
        int32_t first = rank << s.lane_bits;
        scalar sum = sums[first];
        for (int32_t part = 1; part < 1 << s.lane_bits; part++)
            sum = plus(sum, sums[first + part]);
        if (s.kind == SLICE_OF_PIECE) {
            int32_t pieces = hand_in_piece(p, which, s, sum);
            if (pieces == 0)
                return;
            sum = zero();
            for (int32_t piece = 0; piece < pieces; piece++)
                sum = plus(sum, load_handed_over(p->piece_sums + which - s.base + piece));
        }
        update(p->y + work[first].row, p->factors, sum);
    }
}

FERRY_FORCE_INLINE void multiply_slice(const sliced_product *p, ferry_index which, slice s)
{
    if (s.kind == SLICE_OF_DIAGONALS)
        multiply_diagonals(p, s);
    else if (s.kind == SLICE_OF_BLOCKS && s.is_wide)
        multiply_blocks(p, s, true);
    else if (s.kind == SLICE_OF_BLOCKS)
        multiply_blocks(p, s, false);
    else if (s.rows == HEIGHT)
        multiply_full_slice(p, s);
    else
        multiply_any_slice(p, which, s);
}

FERRY_FORCE_INLINE void prepare_for(const sliced_product *p, FERRY_GLOBAL const slice *coming)
{
    FERRY_PREFETCH(coming + 3 * SLICES_AHEAD);
    if (coming->kind == SLICE_OF_DIAGONALS)
        return;
    FERRY_PREFETCH(p->records + coming->first);
    FERRY_PREFETCH(p->records + coming->first + HEIGHT - 1);
    FERRY_PREFETCH(p->y + coming->first + WINDOW_ROWS);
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
                prepare_for(&p, slices + lesser(which + SLICES_AHEAD, end - 1));
                multiply_slice(&p, which, slices[which]);
            }
        }
    }
}
