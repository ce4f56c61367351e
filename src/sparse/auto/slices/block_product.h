/* The product of slices with several vectors. Each lane of a slice becomes a row of lanes that go
 * across the vectors. */
#include "sparse/auto/operands.h"
#include "sparse/auto/slices/product_kernels.h"

enum { ACROSS = 8, MOST_TURNS = MAX_VECTORS / ACROSS, LOADS_IN_FLIGHT = 8 };

/* Sums for the vectors `first`, `first + ACROSS` and so on. `turns` is a constant. */
FERRY_FORCE_INLINE void sum_with_vectors(slice s, FERRY_GLOBAL const uint16_t *indices,
                                         FERRY_GLOBAL const scalar *values, lane_work own,
                                         const block_terms *b, int32_t first, int32_t turns,
                                         FERRY_LOCAL scalar *totals)
{
    const int32_t depth = LOADS_IN_FLIGHT / turns;
    scalar sums[MOST_TURNS];
    FERRY_UNROLL
    for (int32_t turn = 0; turn < MOST_TURNS; turn++)
        sums[turn] = zero();
    for (int32_t step = 0; step < own.steps; step += depth) {
        scalar factors[LOADS_IN_FLIGHT];
        FERRY_UNROLL
        for (int32_t k = 0; k < LOADS_IN_FLIGHT; k++) {
            const int32_t at = step + k / turns, vector = first + k % turns * ACROSS;
            const int32_t column = at < own.steps ? column_in_slice(s, indices, own, at) : -1;
            factors[k] =
                column >= 0 && vector < b->vectors ? b->x[column * b->x_stride + vector] : zero();
        }
        FERRY_UNROLL
        for (int32_t k = 0; k < LOADS_IN_FLIGHT; k++) {
            const int32_t at = step + k / turns;
            const scalar value = at < own.steps ? values[at * SLICE_HEIGHT] : zero();
            sums[k % turns] = plus(sums[k % turns], times(value, factors[k]));
        }
    }
    FERRY_UNROLL
    for (int32_t turn = 0; turn < MOST_TURNS; turn++) {
        if (turn < turns && first + turn * ACROSS < b->vectors)
            totals[first + turn * ACROSS] = sums[turn];
    }
}

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(ferry_spmm_slices), SLICE_HEIGHT *ACROSS, SLICED_BLOCK_PRODUCT(scalar))
{
    FERRY_SCRATCH(scalar, sums, SLICE_HEIGHT * vectors);
    const block_terms b = GATHERED_BLOCK_TERMS;
    FERRY_TEAMS(which) {
        const slice s = slices[which];
        FERRY_LANES_2D(lane, first, ACROSS) {
            /* A warp takes only a sector of each step, which would leave the memory idle. */
            const ferry_index ahead = (lane * ACROSS + first) * 128;
            const ferry_index steps = steps_for(s.length, s.lane_bits);
            if (ahead < steps * SLICE_HEIGHT * (ferry_index)sizeof(scalar))
                FERRY_PREFETCH((FERRY_GLOBAL const char *)(values + s.first_value) + ahead);
            if (ahead < (2 * steps * index_stride(s)) << s.is_wide)
                FERRY_PREFETCH((FERRY_GLOBAL const char *)(indices + s.first_index) + ahead);
            const lane_work own = work_in_slice(s, records, (int32_t)lane);
            FERRY_GLOBAL const scalar *own_values = values + s.first_value + lane;
            if (vectors <= ACROSS)
                sum_with_vectors(s, indices, own_values, own, &b, (int32_t)first, 1,
                                 sums + lane * vectors);
            else
                sum_with_vectors(s, indices, own_values, own, &b, (int32_t)first, MOST_TURNS,
                                 sums + lane * vectors);
        }
        FERRY_TEAM_FOR_2D(rank, 0, s.rows, vector, 0, vectors) {
            const int32_t lane = (int32_t)rank << s.lane_bits;
            scalar sum = zero();
            for (int32_t part = 0; part < 1 << s.lane_bits; part++)
                sum = plus(sum, sums[(lane + part) * vectors + vector]);
            if (s.kind == SLICE_OF_PIECE)
                piece_sums[(ferry_index)s.base * vectors + vector] = sum;
            else
                update(y + work_in_slice(s, records, lane).row * y_stride + vector, factors, sum);
        }
    }
}
