#include "runtime/tiles.h"

#include "runtime/jit/forms.h"

#include <ferry/lowering/core/planning.h>

enum { WARP = 32, SMALLEST_BLOCK = 64, BLOCKS_TO_FILL_A_UNIT = 4, LANES_OF_A_UNIT = 2048 };

static int smaller(ferry_index a, int b)
{
    return a < b ? (int)a : b;
}

/* A short row goes into a tile whole, or in equal parts, so that few lanes idle. Rows usually
 * follow each other in memory, so a warp's accesses stay together. */
static int lanes_along(ferry_index extent, int wanted, int most, bool is_last)
{
    wanted = smaller(wanted, most);
    const ferry_index tiles = ferry_divide_up(extent, wanted);
    if (16 * extent >= 15 * tiles * wanted)
        return smaller(extent, wanted);
    if (is_last && extent <= most)
        return (int)extent;
    return is_last && wanted <= WARP ? wanted : (int)ferry_divide_up(extent, tiles);
}

tile_shape ferry_fit_lanes(const ferry_work_ *work, int lanes, int across, int down)
{
    tile_shape tiles = {{1, 1, 1, 1, 1}, {1, 1, 1, 1, 1}, 0};
    const int last = work->rank - 1;
    int taken = 1;
    for (int d = last; d >= 0; d--) {
        const int most = lanes / taken;
        const int wanted = d == 0 || d < last - 1 ? most
                           : d == last            ? across
                                                  : (int)ferry_divide_up(across * down, taken);
        tiles.lanes[d] = d == 0 ? smaller(work->extent[0], most)
                                : lanes_along(work->extent[d], wanted, most, d == last);
        taken *= tiles.lanes[d];
    }
    /* Short slow indices leave lanes over. */
    for (int d = last - 1; d >= 0; d = d == last ? -1 : last) {
        taken /= tiles.lanes[d];
        tiles.lanes[d] = smaller(work->extent[d], lanes / taken / tiles.lanes[d] * tiles.lanes[d]);
        taken *= tiles.lanes[d];
    }
    return tiles;
}

tile_shape ferry_plain_tiles(const ferry_device *device, const ferry_work_ *work, int lanes,
                             bool may_shrink)
{
    const ferry_index blocks_to_fill = (ferry_index)device->compute_units * BLOCKS_TO_FILL_A_UNIT;
    while (may_shrink && lanes > SMALLEST_BLOCK && work->count < lanes * blocks_to_fill)
        lanes /= 2;
    return ferry_fit_lanes(work, lanes, WARP, work->rank == 2 ? 8 : 4);
}

bool ferry_may_deepen(const ferry_device *device, const ferry_work_ *work)
{
    return work->count >= (ferry_index)device->compute_units * LANES_OF_A_UNIT * 4 &&
           device->max_team_size >= DEEPENED_LANES;
}

int ferry_depth_for(kernel_body body)
{
    return body.is_straight && body.instructions < 150 ? 4 : 1;
}

bool ferry_deep_tiles(const ferry_device *device, const ferry_work_ *work, int depth,
                      tile_shape *tiles)
{
    (void)device;
    const int along = ferry_deepened_index(work->rank);
    tile_shape deep = ferry_fit_lanes(work, DEEPENED_LANES, 64, 4);
    deep.depth[along] = depth;
    int faster_lanes = 1;
    for (int d = along + 1; d < work->rank; d++)
        faster_lanes *= deep.lanes[d];
    if (depth == 1 || work->extent[along] < 4 * depth * deep.lanes[along] ||
        (work->rank > 1 && faster_lanes < WARP))
        return false;
    *tiles = deep;
    return true;
}

int ferry_lanes_in(const tile_shape *tiles, int rank)
{
    int lanes = 1;
    for (int d = 0; d < rank; d++)
        lanes *= tiles->lanes[d];
    return lanes;
}

void ferry_cut_tiles(const tile_shape *tiles, ferry_index most_blocks, ferry_launch *launch)
{
    ferry_work_ *work = &launch->work;
    ferry_tiling_ *tiling = &work->tiling;
    *tiling = (ferry_tiling_){.count = 1};
    for (int d = work->rank - 1, faster_lanes = 1; d >= 0; faster_lanes *= tiles->lanes[d--]) {
        const int lanes = tiles->lanes[d];
        tiling->lanes[d] = lanes;
        tiling->depth[d] = tiles->depth[d];
        /* Neighbouring iterations share what they load, but a warp must stay on neighbours. */
        tiling->step[d] = faster_lanes >= WARP || tiles->depth[d] == 1 ? 1 : lanes;
        tiling->along[d] = ferry_divide_up(work->extent[d], (ferry_index)lanes * tiles->depth[d]);
        tiling->count *= tiling->along[d];
        if (d == 0)
            continue;
        ferry_set_reciprocal_(tiling->along[d], &tiling->reciprocal[d], &tiling->shift[d]);
        tiling->lane_reciprocal[d] = (1U << FERRY_LANE_SHIFT_) / (uint32_t)lanes + 1;
    }
    const bool has_room = tiling->count <= most_blocks;
    tiling->share = has_room ? 1 : ferry_divide_up(tiling->count, most_blocks);
    launch->blocks = has_room ? tiling->count : ferry_divide_up(tiling->count, tiling->share);
    work->share = ferry_divide_up(work->count, launch->blocks);
}

bool ferry_needs_wide_form(const ferry_work_ *work)
{
    /* A lane past the range's end still works out its place. */
    const ferry_index limit = INT32_MAX - 2 * FERRY_MAX_TEAM_SIZE_ * FERRY_MAX_DEPTH_;
    for (int d = 0; d < work->rank; d++) {
        if (work->begin[d] < -limit || work->begin[d] + work->extent[d] > limit ||
            work->extent[d] > limit)
            return true;
    }
    return work->tiling.share > 1;
}
