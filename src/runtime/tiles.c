#include "runtime/tiles.h"

#include <ferry/lowering/core/planning.h>

enum { WARP = 32, SMALLEST_BLOCK = 64, BLOCKS_TO_FILL_A_UNIT = 4, LANES_OF_A_UNIT = 2048 };
enum { REGISTERS_OF_A_UNIT = 65536, MOST_SPARE_REGISTERS = 128, FEWEST_SPARE_REGISTERS = 64 };
enum { LONGEST_DEEP_BODY = 300, LONGEST_LIGHT_BODY = 100 }; /* instructions */

/* Few lanes should idle. But a warp that lies across two rows makes more requests of memory, so a
 * row goes into a tile whole only where it would leave a third of its warps' lanes idle. */
static int lanes_along(ferry_index extent, int wanted, int most, bool is_last)
{
    wanted = (int)ferry_smaller(wanted, most);
    const int unit = is_last && wanted >= WARP ? WARP : 1;
    const ferry_index units = ferry_divide_up(extent, unit);
    if (3 * extent < 2 * units * unit && extent <= most)
        return (int)extent;
    const ferry_index tiles = ferry_divide_up(extent, wanted);
    return 16 * extent >= 15 * tiles * wanted ? wanted : (int)ferry_divide_up(units, tiles) * unit;
}

tile_shape ferry_fit_lanes(const ferry_work_ *work, int lanes, int across, int down)
{
    tile_shape tiles = ferry_single_tile;
    const int last = work->rank - 1;
    int taken = 1;
    for (int d = last; d >= 0; d--) {
        const int most = lanes / taken;
        const int wanted = d == 0 || d < last - 1 ? most
                           : d == last            ? across
                                                  : (int)ferry_divide_up(across * down, taken);
        tiles.lanes[d] = d == 0 ? (int)ferry_smaller(work->extent[0], most)
                                : lanes_along(work->extent[d], wanted, most, d == last);
        taken *= tiles.lanes[d];
    }
    /* Short slow indices leave lanes over, for the one before the last, and then the last. */
    for (int d = last - 1; d >= 0 && d <= last; d++) {
        const ferry_index times = ferry_divide_up(work->extent[d], tiles.lanes[d]);
        const int factor = (int)ferry_smaller(times, lanes / taken);
        tiles.lanes[d] *= factor;
        taken *= factor;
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

/* Where registers limit a block, one such block fills a unit. */
int ferry_lanes_to_fill_a_unit(int lanes, int most_lanes)
{
    return most_lanes < FERRY_MAX_TEAM_SIZE_ && most_lanes % lanes >= lanes / 2 ? lanes / 2 : lanes;
}

bool ferry_is_light(kernel_body body)
{
    return body.is_straight && body.instructions <= LONGEST_LIGHT_BODY;
}

/* One iteration of a few bytes leaves too few loads in flight to keep the memory busy, and ends
 * sooner than a block can start. Wider ones gain only where neighbours load the same data. */
deepening ferry_deepening_for(kernel_body body)
{
    const int bytes = body.arrays * body.widest_access > 2 * body.stored_bytes
                          ? body.arrays * body.widest_access
                          : 2 * body.stored_bytes;
    if (!body.is_straight || body.instructions > LONGEST_DEEP_BODY || bytes > 16)
        return (deepening){0};
    /* A compiler cannot tell that one row's store misses the next row's load. */
    return (deepening){bytes <= 4                                     ? 8
                       : bytes <= 8 || body.loaded_bytes >= 6 * bytes ? 4
                                                                      : 2,
                       body.loads_outputs};
}

bool ferry_deep_tiles(const ferry_device *device, const ferry_work_ *work, deepening deepened,
                      tile_shape *tiles)
{
    if (work->count < (ferry_index)device->compute_units * LANES_OF_A_UNIT * deepened.depth / 2)
        return false;
    const int last = work->rank - 1, along = ferry_deepened_index(deepened, work->rank);
    const int across = along == last ? ferry_deepened_step(deepened, work->rank) : WARP;
    *tiles = ferry_fit_lanes(work, DEEPENED_LANES, across, 8);
    tiles->depth[along] = deepened.depth;
    const ferry_index span = (ferry_index)tiles->lanes[along] * deepened.depth;
    return deepened.depth > 1 && device->max_team_size >= DEEPENED_LANES &&
           tiles->lanes[last] == across &&
           8 * work->extent[along] >= 7 * ferry_divide_up(work->extent[along], span) * span;
}

/* A compiler saves registers so that many lanes fit a unit. Where few lanes must hide the latency
 * of a loop, they do better with more loads in flight. */
int ferry_spare_registers(kernel_body body, ferry_index lanes_a_unit)
{
    if (!body.has_loop || body.loaded_bytes == 0)
        return 0;
    for (int registers = MOST_SPARE_REGISTERS; registers >= FEWEST_SPARE_REGISTERS;
         registers /= 2) {
        /* A long body may need more than that already. */
        if (lanes_a_unit * registers <= REGISTERS_OF_A_UNIT && body.instructions <= 5 * registers)
            return registers;
    }
    return 0;
}

int ferry_list_default_versions(kernel_body body, kernel_form forms[MAX_DEFAULT_VERSIONS])
{
    const deepening deepened = ferry_deepening_for(body);
    int count = 0;
    for (int may_alias = 0; deepened.depth && may_alias < 2; may_alias++)
        forms[count++] = (kernel_form){.inputs_may_alias = may_alias, .deepened = deepened};
    for (int registers = MOST_SPARE_REGISTERS; registers >= FEWEST_SPARE_REGISTERS;
         registers /= 2) {
        if (ferry_spare_registers(body, REGISTERS_OF_A_UNIT / registers) == registers)
            forms[count++] = (kernel_form){.registers = (uint8_t)registers};
    }
    return count;
}

int ferry_lanes_in(const tile_shape *tiles, int rank)
{
    int lanes = 1;
    for (int d = 0; d < rank; d++)
        lanes *= tiles->lanes[d];
    return lanes;
}

/* A range often starts after a halo. Warps that start at a multiple of their width all the same
 * touch whole cache lines. That must not cost a short row a further warp. */
static int lead_of(const ferry_work_ *work, int lanes)
{
    const ferry_index extent = work->extent[work->rank - 1];
    const int lead = (int)(work->begin[work->rank - 1] & (WARP - 1));
    return lanes % WARP == 0 && (extent >= 32 * WARP || lead <= (-extent & (WARP - 1))) ? lead : 0;
}

void ferry_cut_tiles(const tile_shape *tiles, ferry_index most_blocks, ferry_launch *launch)
{
    ferry_work_ *work = &launch->work;
    ferry_tiling_ *tiling = &work->tiling;
    tiling->count = 1;
    for (int d = work->rank - 1, faster_lanes = 1; d >= 0; faster_lanes *= tiles->lanes[d--]) {
        const int lanes = tiles->lanes[d];
        tiling->lanes[d] = lanes;
        tiling->depth[d] = tiles->depth[d];
        /* Neighbouring iterations share what they load, but a warp must stay on neighbours. */
        tiling->step[d] = faster_lanes >= WARP || tiles->depth[d] == 1 ? 1 : lanes;
        const int lead = d == work->rank - 1 ? tiling->lead = lead_of(work, lanes) : 0;
        tiling->along[d] =
            ferry_divide_up(lead + work->extent[d], (ferry_index)lanes * tiles->depth[d]);
        tiling->count *= tiling->along[d];
        if (d == 0)
            continue;
        tiling->reciprocal[d] = tiling->shift[d] = 0;
        ferry_set_reciprocal_(tiling->along[d], &tiling->reciprocal[d], &tiling->shift[d]);
        tiling->lane_reciprocal[d] = (1U << FERRY_LANE_SHIFT_) / (uint32_t)lanes + 1;
    }
    const bool has_room = tiling->count <= most_blocks;
    tiling->share = has_room ? 1 : ferry_divide_up(tiling->count, most_blocks);
    launch->blocks = has_room ? tiling->count : ferry_divide_up(tiling->count, tiling->share);
    work->share = ferry_divide_up(work->count, launch->blocks);
}

/* A lane past the range's end still works out its place. */
enum { NARROW_LIMIT = INT32_MAX - 2 * FERRY_MAX_TEAM_SIZE_ * FERRY_MAX_DEPTH_ };

bool ferry_has_wide_bounds(const ferry_work_ *work)
{
    for (int d = 0; d < work->rank; d++) {
        if (work->begin[d] < -NARROW_LIMIT || work->begin[d] + work->extent[d] > NARROW_LIMIT ||
            work->extent[d] > NARROW_LIMIT)
            return true;
    }
    return false;
}

bool ferry_needs_wide_form(const ferry_launch *launch)
{
    const ferry_work_ *work = &launch->work;
    const ferry_index stride = (ferry_index)work->tiling.spread * launch->lanes;
    return ferry_has_wide_bounds(work) ||
           (work->tiling.count ? work->tiling.share > 1 : work->count + 4 * stride > NARROW_LIMIT);
}
