/* The product of tiles with several vectors. The tile is decoded into scratch. A run of lanes then
 * goes through the slots of all its lanes, each lane for one vector, and carries an unfinished row
 * to the next run. */
#include "sparse/auto/tiles/lane.h"

/* By step, and then by lane. */
typedef struct {
    FERRY_LOCAL scalar *values;
    FERRY_LOCAL int32_t *columns;
    FERRY_LOCAL uint32_t *marks;
} staged_tile;

/* A run's first row may have begun in an earlier run, so its sum is held back. */
typedef struct {
    scalar first, rest;
    int32_t first_row; /* or -1, if no row ends in the run */
} run_sums;

FERRY_FORCE_INLINE run_sums sum_run(staged_tile from, const block_terms *b, tile t,
                                    int32_t first_lane, int32_t width, int32_t vector)
{
    run_sums own = {zero(), zero(), -1};
    FERRY_GLOBAL const scalar *x = b->x + vector;
    for (int32_t lane = first_lane; lane < first_lane + width; lane++) {
        scalar factors[LANE_SLOTS];
        FERRY_UNROLL
        for (int32_t k = 0; k < LANE_SLOTS; k++) {
            const int32_t column = from.columns[k * TILE_LANES + lane];
            factors[k] = column >= 0 ? x[column * b->x_stride] : zero();
        }
        const uint32_t mark = from.marks[lane];
        int32_t row = rows_before(mark);
        FERRY_UNROLL
        for (int32_t k = 0; k < LANE_SLOTS; k++) {
            own.rest = plus(own.rest, times(from.values[k * TILE_LANES + lane], factors[k]));
            if (!(mark >> k & 1))
                continue;
            if (own.first_row < 0) {
                own.first = own.rest;
                own.first_row = row;
            } else {
                update(b->y + (t.first + (uint32_t)row) * b->y_stride + vector, b->factors,
                       own.rest);
            }
            own.rest = zero();
            row++;
        }
    }
    return own;
}

FERRY_FORCE_INLINE void group_multiply_tile_by_block(FERRY_CONTEXT, const tiled_panel *a,
                                                     const block_terms *b, ferry_index which,
                                                     int32_t width, staged_tile staged)
{
    const tile t = a->tiles[which];
    FERRY_GROUP_LANES(lane) {
        lane_entries own;
        load_lane(a, which, t, lane, &own);
        FERRY_UNROLL
        for (int32_t k = 0; k < LANE_SLOTS; k++) {
            staged.values[k * TILE_LANES + lane] = own.values[k];
            staged.columns[k * TILE_LANES + lane] = own.columns[k];
        }
        staged.marks[lane] = own.mark;
    }
    FERRY_GROUP_PRIVATE(int32_t, first_row);
    FERRY_GROUP_PRIVATE(scalar, first);
    FERRY_GROUP_PRIVATE(scalar, rest);
    FERRY_GROUP_PRIVATE(scalar, carried);
    FERRY_GROUP_LANES(lane) {
        const int32_t vector = (int32_t)lane & (width - 1);
        const run_sums own =
            sum_run(staged, b, t, (int32_t)lane - vector, vector < b->vectors ? width : 0, vector);
        FERRY_MINE(first_row) = own.first_row;
        FERRY_MINE(first) = own.first;
        FERRY_MINE(rest) = own.rest;
    }
    for (int32_t distance = width; distance < TILE_LANES; distance *= 2) {
        FERRY_GROUP_SHUFFLE(scalar, carried, rest, lane, (lane - distance) & (TILE_LANES - 1));
        FERRY_GROUP_LANES(lane) {
            if (continues_row(t, lane | (width - 1), distance))
                FERRY_MINE(rest) = plus(FERRY_MINE(carried), FERRY_MINE(rest));
        }
    }
    FERRY_GROUP_SHUFFLE(scalar, carried, rest, lane, (lane - width) & (TILE_LANES - 1));
    FERRY_GROUP_LANES(lane) {
        if (FERRY_MINE(first_row) < 0)
            continue;
        const ferry_index at = (ferry_index)t.first + FERRY_MINE(first_row);
        const ferry_index vector = lane & (width - 1);
        const scalar sum =
            lane < width ? FERRY_MINE(first) : plus(FERRY_MINE(carried), FERRY_MINE(first));
        if (t.rows == 0)
            b->piece_sums[at * b->vectors + vector] = sum;
        else
            update(b->y + at * b->y_stride + vector, b->factors, sum);
    }
}

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(ferry_spmm_tiles), TILES_PER_TEAM *TILE_LANES, TILED_BLOCK_PRODUCT(scalar))
{
    FERRY_SCRATCH(scalar, staged_values, TILES_PER_TEAM * TILE_SLOTS);
    FERRY_SCRATCH(int32_t, staged_columns, TILES_PER_TEAM * TILE_SLOTS);
    FERRY_SCRATCH(uint32_t, staged_marks, TILES_PER_TEAM * TILE_LANES);
    const tiled_panel a = GATHERED_TILES;
    const block_terms b = GATHERED_BLOCK_TERMS;
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_GROUPS(group, 0, TILES_PER_TEAM, TILE_LANES) {
            const ferry_index which = team * TILES_PER_TEAM + group;
            const staged_tile staged = {staged_values + group * TILE_SLOTS,
                                        staged_columns + group * TILE_SLOTS,
                                        staged_marks + group * TILE_LANES};
            if (which < count)
                group_multiply_tile_by_block(ferry_context, &a, &b, which, width, staged);
        }
    }
}
