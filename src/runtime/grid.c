#include "runtime/grid.h"

#include <ferry/lowering/core/planning.h>

enum {
    GPU_TEAM_SIZE = 256,
    MAX_BLOCKS = INT32_MAX / 1024, /* some drivers count a grid's lanes in 31 bits */
    MAX_REDUCING_TEAMS = 1 << 14,  /* one block joins their partial results */
    MAX_COPIES_BYTES = 1 << 28,    /* of the arrays that all lanes reduce into */
    CPU_SHARE_GRAIN = 64,          /* iterations: threads then share no cache line or vector */
    CHUNKS_TO_BALANCE = 16         /* of one thread's share */
};

static int automatic_team_size(const ferry_device *device, size_t array_bytes)
{
    if (device->device_class == FERRY_CPU)
        return 1;
    /* Long arrays allow few lanes, which should still be spread over all units. */
    if (array_bytes * GPU_TEAM_SIZE * (size_t)device->compute_units > MAX_COPIES_BYTES)
        return device->group_width;
    return device->max_team_size < GPU_TEAM_SIZE ? device->max_team_size : GPU_TEAM_SIZE;
}

/* Clearing and joining the lanes' arrays should cost no more than the iterations do. A team is
 * taken to have many. */
static ferry_index blocks_for_arrays(const ferry_shape *shape, const ferry_launch *launch,
                                     size_t array_bytes)
{
    const ferry_index count = ferry_smaller(launch->work.count, MAX_COPIES_BYTES) *
                              (shape->of_teams_ ? 16 * FERRY_MAX_TEAM_SIZE_ : 1);
    ferry_index budget = count < MAX_COPIES_BYTES / 8 ? 8 * count : MAX_COPIES_BYTES;
    return budget / launch->lanes / (ferry_index)array_bytes + 1;
}

static ferry_index most_plain_blocks(const ferry_backend_device *gpu, ferry_index limit)
{
    ferry_index wanted = (ferry_index)gpu->traits.compute_units * gpu->most_blocks_per_unit;
    return wanted > 0 && wanted < limit ? wanted : limit;
}

/* A compiler may round differently in a vector loop and in its remainder. So threads may cut their
 * shares further only between whole rows, or whole vectors. */
static ferry_index neutral_grain(const ferry_shape *shape, const ferry_work_ *work)
{
    return shape->of_teams_ ? 1 : work->rank > 1 ? work->extent[work->rank - 1] : CPU_SHARE_GRAIN;
}

/* Where a share has too few such places, it is several blocks, whose bounds follow from the count
 * alone. Each costs a light launch some nanoseconds, and a reduction a partial result. */
static ferry_index balanced_share(const ferry_shape *shape, result_sizes results,
                                  ferry_index threads, ferry_index share, ferry_launch *launch)
{
    const ferry_work_ *work = &launch->work;
    if (results.any) {
        const ferry_index wanted =
            shape->of_teams_ ? 8 : (share < 256 ? 1 : 4) + work->count / 4096;
        return ferry_divide_up(share, ferry_smaller(wanted, 2 * CHUNKS_TO_BALANCE));
    }
    const ferry_index grain = neutral_grain(shape, work);
    if (!shape->of_teams_ && work->rank == 1 && share < ferry_smaller(16 * threads, 4 * grain))
        return ferry_smaller(ferry_divide_up(share, 4), 16);
    /* A cut can also decide a compiler's test for overlap, and under fast maths that shows. A count
     * beyond 32 bits must stay so, since it selects how a kernel finds its indices. */
    const bool rounds_freely = launch->kernel->has_fast_maths && !shape->of_teams_;
    if (rounds_freely && share < CHUNKS_TO_BALANCE * CPU_SHARE_GRAIN)
        return ferry_smaller(share, CPU_SHARE_GRAIN);
    if (rounds_freely || work->count > INT32_MAX || (share >= 1 << 14 && share / 8 < grain))
        return ferry_divide_up(share, CHUNKS_TO_BALANCE);
    launch->grain_ = share > grain ? grain : 0;
    return share;
}

static ferry_index share_of_thread(const device_record *device, const ferry_shape *shape,
                                   result_sizes results, ferry_launch *launch)
{
    const ferry_index count = launch->work.count, units = device->found.traits.compute_units;
    ferry_index blocks = units * device->found.blocks_per_unit;
    if (results.array_bytes)
        blocks = ferry_smaller(blocks, blocks_for_arrays(shape, launch, results.array_bytes));
    ferry_index share = ferry_divide_up(count, blocks);
    if (units > 1 && !device->backend->compiler && !results.array_bytes)
        share = balanced_share(shape, results, blocks, share, launch);
    const ferry_index grain =
        !shape->of_teams_ && share >= 16 * CPU_SHARE_GRAIN ? CPU_SHARE_GRAIN : 1;
    return ferry_divide_up(share, grain) * grain;
}

/* Each block costs a reduction some time at its end, so a shorter range gets fewer. But with
 * four a unit is half idle, which costs a heavy body a fifth of its speed. */
static ferry_index most_reducing_blocks(const ferry_backend_device *gpu, const ferry_launch *launch)
{
    const ferry_index units = gpu->traits.compute_units;
    const ferry_index steps = launch->work.count / units / launch->lanes; /* of one block a unit */
    const int wanted = steps <= 4 * 16 ? 4 : steps <= 8 * 128 ? 8 : gpu->blocks_per_unit;
    return units * ferry_smaller(wanted, gpu->blocks_per_unit);
}

static ferry_index share_of_block(const device_record *device, const ferry_shape *shape,
                                  result_sizes results, const ferry_launch *launch)
{
    ferry_index count = launch->work.count;
    ferry_index grain = shape->of_teams_ ? 1 : launch->lanes;
    ferry_index most_blocks = !results.any ? most_plain_blocks(&device->found, MAX_BLOCKS)
                              : shape->of_teams_ && !results.array_bytes
                                  ? MAX_REDUCING_TEAMS
                                  : most_reducing_blocks(&device->found, launch);
    /* A short reduction is over sooner in one block than with a join. */
    if (results.any && !shape->of_teams_ && count <= 4 * grain)
        most_blocks = 1;
    if (results.array_bytes && blocks_for_arrays(shape, launch, results.array_bytes) < most_blocks)
        most_blocks = blocks_for_arrays(shape, launch, results.array_bytes);
    return ferry_divide_up(count, most_blocks * grain) * grain;
}

static int whole_groups(const ferry_device *device, int lanes)
{
    return (lanes + device->group_width - 1) / device->group_width * device->group_width;
}

static ferry_status choose_team_size(const device_record *device, const ferry_shape *shape,
                                     result_sizes results, const ferry_kernel_ *kernel, int *size)
{
    *size = automatic_team_size(&device->found.traits, results.array_bytes);
    if (!shape->lanes_[0])
        return FERRY_OK;
    int lanes = 1;
    for (int d = 1; d <= shape->rank_; d++)
        lanes *= shape->lanes_[d];
    if (kernel->team_size != FERRY_AUTO && lanes != kernel->team_size)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "its team size is %d, but ferry_with_lanes gives %d", kernel->team_size,
                          lanes);
    if (ferry_runs_tiles(device))
        *size = lanes;
    return FERRY_OK;
}

ferry_status ferry_plan_grid(const device_record *device, const ferry_shape *shape,
                             result_sizes results, ferry_launch *launch)
{
    const ferry_device *limits = &device->found.traits;
    int team_size;
    FERRY_TRY(ferry_set_range_(shape, &launch->work));
    FERRY_TRY(choose_team_size(device, shape, results, launch->kernel, &team_size));
    FERRY_TRY(ferry_set_team_(limits, launch->kernel, shape, team_size, &launch->work));
    launch->scratch_bytes = (size_t)launch->work.scratch_bytes;
    launch->lanes = whole_groups(limits, launch->work.team_size);
    if (launch->work.count > 0) {
        launch->work.share = limits->device_class == FERRY_CPU
                                 ? share_of_thread(device, shape, results, launch)
                                 : share_of_block(device, shape, results, launch);
        launch->blocks = ferry_divide_up(launch->work.count, launch->work.share);
    }
    return FERRY_OK;
}

void ferry_plan_tiles(const device_record *device, const tile_shape *tiles, ferry_launch *launch)
{
    const ferry_backend_device *found = &device->found;
    if (launch->kernel->team_size == FERRY_AUTO) {
        launch->lanes = whole_groups(&found->traits, ferry_lanes_in(tiles, launch->work.rank));
        launch->work.team_size = launch->lanes;
    }
    ferry_index most_blocks = (ferry_index)found->traits.compute_units * found->blocks_per_unit;
    if (found->traits.device_class == FERRY_GPU)
        most_blocks = most_plain_blocks(found, INT32_MAX / launch->lanes);
    else if (!device->backend->compiler)
        most_blocks *= CHUNKS_TO_BALANCE;
    /* Where blocks are few, each takes several tiles, and code built ahead of time knows no depth.
     */
    tile_shape cut = *tiles;
    for (int d = 0; found->most_blocks_per_unit && !device->backend->compiler && d < FERRY_MAX_RANK;
         d++)
        cut.depth[d] = 1;
    launch->grain_ = 0;
    ferry_cut_tiles(&cut, most_blocks, launch);
}
