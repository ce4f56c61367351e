/* The product with tiles: each lane sums its slots, and carries an unfinished row to the next. */
#include "sparse/auto/tiles/lane.h"

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(ferry_spmv_fill_tiles), CODING_LANES, FILL_TILES(scalar))
{
    FERRY_SCRATCH(int32_t, row_ends, TILE_SLOTS);
    FERRY_TEAMS(which) {
        const tile_rows own =
            team_locate_rows(ferry_context, tiles[which], pieces, SPANS, row_ends);
        FERRY_TEAM_FOR(slot, 0, TILE_SLOTS) {
            const ferry_index entry = entry_of_slot(own, SPANS, (int32_t)slot);
            values[which * TILE_SLOTS + place_of_slot((int32_t)slot, VALUES_PER_LOAD)] =
                entry < 0 ? zero() : given[entry];
        }
    }
}

/* Leaves the sums of the rows that end in the lane, and returns that of the rest. */
FERRY_FORCE_INLINE scalar sum_slots(const lane_entries *own, FERRY_GLOBAL const scalar *x,
                                    FERRY_LOCAL scalar *sums)
{
    scalar factors[LANE_SLOTS], sum = zero();
    FERRY_UNROLL
    for (int32_t k = 0; k < LANE_SLOTS; k++)
        factors[k] = own->columns[k] >= 0 ? x[own->columns[k]] : zero();
    int32_t row = rows_before(own->mark);
    FERRY_UNROLL
    for (int32_t k = 0; k < LANE_SLOTS; k++) {
        sum = plus(sum, times(own->values[k], factors[k]));
        if (own->mark >> k & 1) {
            sums[row++] = sum;
            sum = zero();
        }
    }
    return sum;
}

FERRY_FORCE_INLINE void group_multiply_tile(FERRY_CONTEXT, const tiled_panel *a,
                                            const product_terms *p, ferry_index which,
                                            FERRY_LOCAL scalar *sums)
{
    const tile t = a->tiles[which];
    FERRY_GROUP_PRIVATE(int32_t, first_row);
    FERRY_GROUP_PRIVATE(scalar, rest);
    FERRY_GROUP_PRIVATE(scalar, carried);
    FERRY_GROUP_LANES(lane) {
        lane_entries own;
        load_lane(a, which, t, lane, &own);
        FERRY_MINE(first_row) = rows_before(own.mark);
        FERRY_MINE(rest) = sum_slots(&own, p->x, sums);
    }
    for (int32_t distance = 1; distance < t.reach; distance *= 2) {
        FERRY_GROUP_SHUFFLE(scalar, carried, rest, lane, (lane - distance) & (TILE_LANES - 1));
        FERRY_GROUP_LANES(lane) {
            if (continues_row(t, lane, distance))
                FERRY_MINE(rest) = plus(FERRY_MINE(carried), FERRY_MINE(rest));
        }
    }
    FERRY_GROUP_SHUFFLE(scalar, carried, rest, lane, (lane - 1) & (TILE_LANES - 1));
    FERRY_GROUP_LANES(lane) {
        if (lane > 0 && t.ending_lanes >> lane & 1)
            sums[FERRY_MINE(first_row)] = plus(FERRY_MINE(carried), sums[FERRY_MINE(first_row)]);
    }
    if (t.rows == 0) {
        group_finish_piece(ferry_context, p, which, t.first, sums[0]);
    } else if (WANTS_DOTS(p)) {
        double dot = 0;
        FERRY_GROUP_REDUCE(row, 0, t.rows, FERRY_SUM(double, dot)) {
            update(p->y + t.first + row, p->factors, sums[row]);
            dot += DOT_TERM(p, t.first + row);
        }
        FERRY_GROUP_SINGLE p->dots[which] = dot;
    } else {
        FERRY_GROUP_FOR(row, 0, t.rows)
            update(p->y + t.first + row, p->factors, sums[row]);
    }
}

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(ferry_spmv_tiles), TILES_PER_TEAM *TILE_LANES, TILED_PRODUCT(scalar))
{
    FERRY_SCRATCH(scalar, sums, TILES_PER_TEAM * TILE_SLOTS);
    const tiled_panel a = GATHERED_TILES;
    const product_terms p = GATHERED_PRODUCT_TERMS;
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_GROUPS(group, 0, TILES_PER_TEAM, TILE_LANES) {
            const ferry_index which = team * TILES_PER_TEAM + group;
            if (which < count)
                group_multiply_tile(ferry_context, &a, &p, which, sums + group * TILE_SLOTS);
        }
    }
}

FERRY_FOR_GPUS
FERRY_KERNEL(TYPED(ferry_spmv_runs_of_tiles), TILED_PRODUCT_IN_RUNS(scalar))
{
    const ferry_index groups = ferry_team_size() / TILE_LANES;
    FERRY_SCRATCH(scalar, sums, groups * TILE_SLOTS);
    const tiled_panel a = GATHERED_TILES;
    const product_terms p = GATHERED_PRODUCT_TERMS;
    FERRY_TEAMS(team) {
        const ferry_index end = lesser((team + 1) * run, count);
        FERRY_GROUPS(group, 0, groups, TILE_LANES) {
            for (ferry_index which = team * run + group; which < end; which += groups)
                group_multiply_tile(ferry_context, &a, &p, which, sums + group * TILE_SLOTS);
        }
    }
}
