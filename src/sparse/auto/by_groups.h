/* The product for GPUs: a group of lanes to a slice. */

/* How many steps a lane has in flight. More would cost registers, and so resident lanes. */
enum { SHALLOW = 4, DEEP = sizeof(scalar) <= 8 ? 6 : 4 };

typedef struct {
    scalar sum;
    uint32_t base;
    int32_t steps_left; /* of its own: the rest are padding */
    FERRY_GLOBAL const uint16_t *indices;
    FERRY_GLOBAL const scalar *values;
} lane_cursor;

/* All loads start before any is used. `steps` and `is_wide` are constants, but NVIDIA's OpenCL
 * learns that too late to unroll a loop over `steps`. */
FERRY_FORCE_INLINE void add_steps(lane_cursor *at, int32_t steps, bool is_wide, uint32_t stride,
                                  FERRY_GLOBAL const scalar *x)
{
    uint32_t index[DEEP];
    scalar value[DEEP], factor[DEEP];
    FERRY_UNROLL
    for (int32_t d = 0; d < DEEP; d++) {
        if (d >= steps)
            continue;
        index[d] = is_wide
                       ? FERRY_LOAD_STREAMING(uint32_t, (FERRY_GLOBAL const uint32_t *)at->indices)
                       : *at->indices;
        at->indices += stride << is_wide;
    }
    FERRY_UNROLL
    for (int32_t d = 0; d < DEEP; d++)
        if (d < steps)
            value[d] = load_once(at->values + d * GPU_SLICE_HEIGHT);
    FERRY_UNROLL
    for (int32_t d = 0; d < DEEP; d++)
        if (d < steps)
            factor[d] = d < at->steps_left ? x[at->base + index[d]] : zero();
    FERRY_UNROLL
    for (int32_t d = 0; d < DEEP; d++)
        if (d < steps)
            at->sum = plus(at->sum, times(value[d], factor[d]));
    at->values += steps * GPU_SLICE_HEIGHT;
    at->steps_left -= steps;
}

FERRY_FORCE_INLINE scalar sum_of_lane(const sliced_product *p, slice s, lane_work own,
                                      ferry_index lane, bool is_wide, int32_t depth)
{
    lane_cursor at = {zero(), (uint32_t)own.base, own.steps,
                      p->indices + s.first_index + (own.index_lane << is_wide),
                      p->values + s.first_value + lane};
    int32_t steps = steps_for(s.length, s.lane_bits);
    uint32_t stride = (uint32_t)index_stride(s);
    for (; steps > depth; steps -= depth)
        add_steps(&at, depth, is_wide, stride, p->x);
    FERRY_UNROLL
    for (int32_t last = 1; last <= depth; last++) {
        if (steps == last)
            add_steps(&at, last, is_wide, stride, p->x);
    }
    return at.sum;
}

FERRY_FORCE_INLINE void group_multiply_piece(FERRY_CONTEXT, const sliced_product *p,
                                             ferry_index which, slice s, int32_t depth)
{
    FERRY_NO_BARRIERS;
    scalar of_piece = zero(), of_row = zero();
    int32_t pieces = 0;
    FERRY_GROUP_REDUCE(lane, 0, GPU_SLICE_HEIGHT, SCALAR_SUM(of_piece))
        of_piece = plus(of_piece, sum_of_lane(p, s, work_of_lane(p, s, lane), lane, true, depth));
    FERRY_GROUP_BROADCAST(int32_t, pieces)
        pieces = hand_in_piece(p, which, s, of_piece);
    if (pieces > 0) {
        FERRY_GROUP_REDUCE(piece, 0, pieces, SCALAR_SUM(of_row))
            of_row = plus(of_row, load_handed_over(p->piece_sums + which - s.base + piece));
        FERRY_GROUP_SINGLE update(p->y + work_of_lane(p, s, 0).row, p->factors, of_row);
    }
}

FERRY_FORCE_INLINE void group_multiply_rows(FERRY_CONTEXT, const sliced_product *p, slice s,
                                            int32_t depth)
{
    FERRY_NO_BARRIERS;
    FERRY_GROUP_PRIVATE(int32_t, row);
    FERRY_GROUP_PRIVATE(scalar, sum);
    FERRY_GROUP_PRIVATE(scalar, other);
    FERRY_GROUP_LANES(lane) {
        lane_work own = work_of_lane(p, s, lane);
        FERRY_MINE(row) = own.part == 0 ? own.row : -1;
        FERRY_MINE(sum) = s.is_wide ? sum_of_lane(p, s, own, lane, true, depth)
                                    : sum_of_lane(p, s, own, lane, false, depth);
    }
    for (int32_t distance = 1; distance < 1 << s.lane_bits; distance *= 2) {
        FERRY_GROUP_SHUFFLE(scalar, other, sum, lane, (lane ^ distance) & (GPU_SLICE_HEIGHT - 1));
        FERRY_GROUP_LANES(lane)
            FERRY_MINE(sum) = plus(FERRY_MINE(sum), FERRY_MINE(other));
    }
    FERRY_GROUP_LANES(lane) {
        if (FERRY_MINE(row) >= 0)
            update(p->y + FERRY_MINE(row), p->factors, FERRY_MINE(sum));
    }
}

#define DEFINE_PRODUCT_BY_GROUPS(name, team_slices, depth)                                       \
    FERRY_SIZED_KERNEL(name, (team_slices)*GPU_SLICE_HEIGHT, SLICED_PRODUCT(scalar))             \
    {                                                                                            \
        const sliced_product p = GATHERED_PARAMETERS;                                            \
        FERRY_TEAMS(team) {                                                                      \
            FERRY_NO_BARRIERS;                                                                   \
            FERRY_GROUPS(which, team * (team_slices), lesser((team + 1) * (team_slices), count), \
                         GPU_SLICE_HEIGHT) {                                                     \
                const slice s = slices[which];                                                   \
                if (s.kind == SLICE_OF_PIECE)                                                    \
                    group_multiply_piece(ferry_context, &p, which, s, depth);                    \
                else                                                                             \
                    group_multiply_rows(ferry_context, &p, s, depth);                            \
            }                                                                                    \
        }                                                                                        \
    }

DEFINE_PRODUCT_BY_GROUPS(TYPED(ferry_spmv_short_slices), SHORT_SLICES_PER_TEAM, SHALLOW)
DEFINE_PRODUCT_BY_GROUPS(TYPED(ferry_spmv_long_slices), LONG_SLICES_PER_TEAM, DEEP)
