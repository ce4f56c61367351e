/* The product of slices with several vectors. A few steps at a time are decoded into scratch. A run
 * of lanes then goes through the entries of all its lanes, each lane for its own vectors. */
#include "sparse/auto/slices/operands.h"

enum { MOST_TURNS = sizeof(scalar) <= 8 ? MAX_VECTORS / RUN_LANES : 2 };

/* By step, and then by lane. */
typedef struct {
    FERRY_LOCAL scalar *values;
    FERRY_LOCAL int32_t *columns; /* or -1 */
} staged_steps;

/* For each lane of the run, with the vectors `first`, `first + RUN_LANES` and so on. */
typedef struct {
    scalar of[RUN_LANES][MOST_TURNS];
} lane_sums;

#define EACH_SUM(source, turn)                             \
    FERRY_UNROLL                                           \
    for (int32_t source = 0; source < RUN_LANES; source++) \
        FERRY_UNROLL                                       \
    for (int32_t turn = 0; turn < MOST_TURNS; turn++)

FERRY_FORCE_INLINE void stage_steps(staged_steps to, const sliced_panel *a, slice s, lane_work own,
                                    int32_t first_step, int32_t lane)
{
    FERRY_GLOBAL const scalar *values =
        a->values + s.first_value + first_step * SLICE_HEIGHT + lane;
    scalar value[STAGED_STEPS];
    int32_t column[STAGED_STEPS];
    FERRY_UNROLL
    for (int32_t k = 0; k < STAGED_STEPS; k++) {
        const bool exists = first_step + k < own.steps;
        value[k] = exists ? load_once(values + k * SLICE_HEIGHT) : zero();
        column[k] = exists ? column_in_slice(s, a->indices, own, first_step + k) : -1;
    }
    FERRY_UNROLL
    for (int32_t k = 0; k < STAGED_STEPS; k++) {
        to.values[k * SLICE_HEIGHT + lane] = value[k];
        to.columns[k * SLICE_HEIGHT + lane] = column[k];
    }
}

FERRY_FORCE_INLINE void add_staged_step(lane_sums *sums, staged_steps from, int32_t at,
                                        const block_terms *b, int32_t first, int32_t turns)
{
    EACH_SUM(source, turn)
    {
        const int32_t column = from.columns[at + source], vector = first + turn * RUN_LANES;
        if (turn >= turns)
            continue;
        const scalar factor =
            column >= 0 && vector < b->vectors ? b->x[column * b->x_stride + vector] : zero();
        sums->of[source][turn] =
            plus(sums->of[source][turn], times(from.values[at + source], factor));
    }
}

/* `sums` has a run's width of vectors for each lane, and `rows` each lane's row. */
FERRY_FORCE_INLINE void group_finish_vectors(FERRY_CONTEXT, const block_terms *b, slice s,
                                             FERRY_LOCAL const scalar *sums,
                                             FERRY_LOCAL const int32_t *rows, int32_t first)
{
    FERRY_GROUP_FOR(at, 0, s.rows * RUN_LANES) {
        const int32_t lane = (int32_t)at / RUN_LANES << s.lane_bits,
                      across = (int32_t)at % RUN_LANES;
        if (first + across >= b->vectors)
            continue;
        scalar sum = zero();
        for (int32_t part = 0; part < 1 << s.lane_bits; part++)
            sum = plus(sum, sums[(lane + part) * RUN_LANES + across]);
        if (s.kind == SLICE_OF_PIECE)
            b->piece_sums[(ferry_index)s.base * b->vectors + first + across] = sum;
        else
            update(b->y + rows[lane] * b->y_stride + first + across, b->factors, sum);
    }
}

FERRY_FORCE_INLINE void group_multiply_slice_by_block(FERRY_CONTEXT, const sliced_panel *a,
                                                      const block_terms *b, slice s, int32_t first,
                                                      int32_t turns, staged_steps staged)
{
    FERRY_GROUP_PRIVATE(lane_work, own);
    FERRY_GROUP_PRIVATE(lane_sums, sums);
    FERRY_GROUP_LANES(lane) {
        FERRY_MINE(own) = work_in_slice(s, a->records, (int32_t)lane);
        EACH_SUM(source, turn)
        FERRY_MINE(sums).of[source][turn] = zero();
    }
    const int32_t steps = steps_for(s.length, s.lane_bits);
    for (int32_t done = 0; done < steps; done += STAGED_STEPS) {
        FERRY_GROUP_LANES(lane)
            stage_steps(staged, a, s, FERRY_MINE(own), done, (int32_t)lane);
        FERRY_GROUP_LANES(lane) {
            const int32_t across = (int32_t)lane & (RUN_LANES - 1);
            for (int32_t k = 0; k < STAGED_STEPS && done + k < steps; k++)
                add_staged_step(&FERRY_MINE(sums), staged,
                                k * SLICE_HEIGHT + (int32_t)lane - across, b, first + across,
                                turns);
        }
    }
    FERRY_UNROLL
    for (int32_t turn = 0; turn < MOST_TURNS; turn++) {
        if (turn >= turns)
            continue;
        FERRY_GROUP_LANES(lane) {
            const int32_t across = (int32_t)lane & (RUN_LANES - 1);
            staged.columns[lane] = FERRY_MINE(own).row;
            FERRY_UNROLL
            for (int32_t source = 0; source < RUN_LANES; source++)
                staged.values[(lane - across + source) * RUN_LANES + across] =
                    FERRY_MINE(sums).of[source][turn];
        }
        group_finish_vectors(ferry_context, b, s, staged.values, staged.columns,
                             first + turn * RUN_LANES);
    }
}

#define DEFINE_SLICED_BLOCK_PRODUCT(name, turns)                                                \
    FERRY_FOR_GPUS                                                                              \
    FERRY_SIZED_KERNEL(name, SHORT_SLICES_PER_TEAM *SLICE_HEIGHT, SLICED_BLOCK_PRODUCT(scalar)) \
    {                                                                                           \
        FERRY_SCRATCH(scalar, staged_values, SHORT_SLICES_PER_TEAM *STAGED_ENTRIES);            \
        FERRY_SCRATCH(int32_t, staged_columns, SHORT_SLICES_PER_TEAM *STAGED_ENTRIES);          \
        const sliced_panel a = {records, indices, values};                                      \
        const block_terms b = GATHERED_BLOCK_TERMS;                                             \
        FERRY_TEAMS(team) {                                                                     \
            FERRY_NO_BARRIERS;                                                                  \
            FERRY_GROUPS(group, 0, SHORT_SLICES_PER_TEAM, SLICE_HEIGHT) {                       \
                const ferry_index which = team * SHORT_SLICES_PER_TEAM + group;                 \
                const staged_steps staged = {staged_values + group * STAGED_ENTRIES,            \
                                             staged_columns + group * STAGED_ENTRIES};          \
                for (int32_t first = 0; which < count && first < vectors;                       \
                     first += (turns)*RUN_LANES)                                                \
                    group_multiply_slice_by_block(ferry_context, &a, &b, slices[which], first,  \
                                                  turns, staged);                               \
            }                                                                                   \
        }                                                                                       \
    }

DEFINE_SLICED_BLOCK_PRODUCT(TYPED(ferry_spmm_slices_by_few), 1)
DEFINE_SLICED_BLOCK_PRODUCT(TYPED(ferry_spmm_slices_by_many), MOST_TURNS)
