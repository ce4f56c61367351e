/* The product with slices: a group of lanes to each. */
#include "sparse/auto/slices/operands.h"

FERRY_FOR_GPUS
FERRY_KERNEL(TYPED(ferry_spmv_fill_slices), FILL_SLICES(scalar))
{
    FERRY_FOR(which, lane) {
        slice s = slices[which];
        lane_work own = work_in_slice(s, records, (int32_t)lane);
        ferry_index first = first_entry_of(rules, s, own, pieces, POSITIONS(starts));
        for (int32_t step = 0; step < steps_for(s.length, s.lane_bits); step++)
            values[s.first_value + step * SLICE_HEIGHT + lane] =
                step < own.steps ? given[first + (step << s.lane_bits)] : zero();
    }
}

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
            value[d] = load_once(at->values + d * SLICE_HEIGHT);
    FERRY_UNROLL
    for (int32_t d = 0; d < DEEP; d++)
        if (d < steps)
            factor[d] = d < at->steps_left ? x[at->base + index[d]] : zero();
    FERRY_UNROLL
    for (int32_t d = 0; d < DEEP; d++)
        if (d < steps)
            at->sum = plus(at->sum, times(value[d], factor[d]));
    at->values += steps * SLICE_HEIGHT;
    at->steps_left -= steps;
}

FERRY_FORCE_INLINE scalar sum_of_lane(const sliced_panel *a, FERRY_GLOBAL const scalar *x, slice s,
                                      lane_work own, ferry_index lane, bool is_wide, int32_t depth)
{
    lane_cursor at = {zero(), (uint32_t)own.base, own.steps,
                      a->indices + s.first_index + (own.index_lane << is_wide),
                      a->values + s.first_value + lane};
    int32_t steps = steps_for(s.length, s.lane_bits);
    uint32_t stride = (uint32_t)index_stride(s);
    for (; steps > depth; steps -= depth)
        add_steps(&at, depth, is_wide, stride, x);
    FERRY_UNROLL
    for (int32_t last = 1; last <= depth; last++) {
        if (steps == last)
            add_steps(&at, last, is_wide, stride, x);
    }
    return at.sum;
}

FERRY_FORCE_INLINE void group_multiply_slice(FERRY_CONTEXT, const sliced_panel *a,
                                             const product_terms *p, ferry_index which, slice s,
                                             int32_t depth)
{
    FERRY_NO_BARRIERS;
    FERRY_GROUP_PRIVATE(int32_t, row);
    FERRY_GROUP_PRIVATE(scalar, sum);
    FERRY_GROUP_PRIVATE(scalar, other);
    FERRY_GROUP_LANES(lane) {
        lane_work own = work_in_slice(s, a->records, (int32_t)lane);
        FERRY_MINE(row) = own.part == 0 ? own.row : -1;
        FERRY_MINE(sum) = s.is_wide ? sum_of_lane(a, p->x, s, own, lane, true, depth)
                                    : sum_of_lane(a, p->x, s, own, lane, false, depth);
    }
    for (int32_t distance = 1; distance < 1 << s.lane_bits; distance *= 2) {
        FERRY_GROUP_SHUFFLE(scalar, other, sum, lane, (lane ^ distance) & (SLICE_HEIGHT - 1));
        FERRY_GROUP_LANES(lane)
            FERRY_MINE(sum) = plus(FERRY_MINE(sum), FERRY_MINE(other));
    }
    FERRY_GROUP_PRIVATE(double, dot);
    FERRY_GROUP_LANES(lane) {
        FERRY_MINE(dot) = 0;
        if (FERRY_MINE(row) < 0)
            continue;
        update(p->y + FERRY_MINE(row), p->factors, FERRY_MINE(sum));
        if (WANTS_DOTS(p))
            FERRY_MINE(dot) = DOT_TERM(p, FERRY_MINE(row));
    }
    if (WANTS_DOTS(p)) {
        FERRY_GROUP_PRIVATE(double, other_dot);
        for (int32_t distance = 1; distance < SLICE_HEIGHT; distance *= 2) {
            FERRY_GROUP_SHUFFLE(double, other_dot, dot, lane,
                                (lane ^ distance) & (SLICE_HEIGHT - 1));
            FERRY_GROUP_LANES(lane)
                FERRY_MINE(dot) += FERRY_MINE(other_dot);
        }
        FERRY_GROUP_LANES(lane) {
            if (lane == 0)
                p->dots[which] = FERRY_MINE(dot);
        }
    }
}

FERRY_FORCE_INLINE void group_multiply_piece(FERRY_CONTEXT, const sliced_panel *a,
                                             const product_terms *p, ferry_index which, slice s,
                                             int32_t depth)
{
    FERRY_NO_BARRIERS;
    scalar sum = zero();
    FERRY_GROUP_REDUCE(lane, 0, SLICE_HEIGHT, SCALAR_SUM(sum)) {
        const lane_work own = work_in_slice(s, a->records, (int32_t)lane);
        sum = plus(sum, sum_of_lane(a, p->x, s, own, lane, true, depth));
    }
    group_finish_piece(ferry_context, p, which, s.base, sum);
}

#define DEFINE_SLICED_PRODUCT(name, team_slices, depth)                                          \
    FERRY_FOR_GPUS                                                                               \
    FERRY_SIZED_KERNEL(name, (team_slices)*SLICE_HEIGHT, SLICED_PRODUCT(scalar))                 \
    {                                                                                            \
        const sliced_panel a = {records, indices, values};                                       \
        const product_terms p = GATHERED_PRODUCT_TERMS;                                          \
        FERRY_TEAMS(team) {                                                                      \
            FERRY_NO_BARRIERS;                                                                   \
            FERRY_GROUPS(which, team * (team_slices), lesser((team + 1) * (team_slices), count), \
                         SLICE_HEIGHT) {                                                         \
                const slice s = slices[which];                                                   \
                if (s.kind == SLICE_OF_PIECE)                                                    \
                    group_multiply_piece(ferry_context, &a, &p, which, s, depth);                \
                else                                                                             \
                    group_multiply_slice(ferry_context, &a, &p, which, s, depth);                \
            }                                                                                    \
        }                                                                                        \
    }

DEFINE_SLICED_PRODUCT(TYPED(ferry_spmv_short_slices), SHORT_SLICES_PER_TEAM, SHALLOW)
DEFINE_SLICED_PRODUCT(TYPED(ferry_spmv_long_slices), LONG_SLICES_PER_TEAM, DEEP)
