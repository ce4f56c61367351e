#include "runtime/grid.h"

#include <ferry/lowering/core/planning.h>

enum {
    GPU_TEAM_SIZE = 256,
    MAX_BLOCKS = INT32_MAX / 1024, /* some drivers count a grid's lanes in 31 bits */
    MAX_REDUCING_TEAMS = 1 << 14,  /* one block joins their partial results */
    MAX_COPIES_BYTES = 1 << 28,    /* of the arrays that all lanes reduce into */
    CPU_SHARE_GRAIN = 64           /* iterations: threads then share no cache line */
};

static ferry_index divide_up(ferry_index a, ferry_index b)
{
    return (a + b - 1) / b;
}

static int automatic_team_size(const ferry_device *device, size_t array_bytes)
{
    if (device->device_class == FERRY_CPU)
        return 1;
    /* Long arrays allow few lanes, which should still be spread over all units. */
    if (array_bytes * GPU_TEAM_SIZE * (size_t)device->compute_units > MAX_COPIES_BYTES)
        return device->group_width;
    return device->max_team_size < GPU_TEAM_SIZE ? device->max_team_size : GPU_TEAM_SIZE;
}

/* Clearing and joining the lanes' arrays should cost no more than the iterations do. */
static ferry_index blocks_for_arrays(const ferry_launch *launch, size_t array_bytes)
{
    ferry_index count = launch->work.count;
    ferry_index budget = count < MAX_COPIES_BYTES / 8 ? 8 * count : MAX_COPIES_BYTES;
    return budget / launch->lanes / (ferry_index)array_bytes + 1;
}

static ferry_index most_plain_blocks(const ferry_backend_device *gpu)
{
    ferry_index wanted = (ferry_index)gpu->traits.compute_units * gpu->most_blocks_per_unit;
    return wanted > 0 && wanted < MAX_BLOCKS ? wanted : MAX_BLOCKS;
}

static ferry_index share_of(const device_record *device, const ferry_shape *shape,
                            result_sizes results, const ferry_launch *launch)
{
    ferry_index count = launch->work.count;
    ferry_index most_blocks = device->found.traits.compute_units * device->found.blocks_per_unit;
    ferry_index grain = shape->of_teams_ ? 1 : launch->lanes;
    if (device->found.traits.device_class == FERRY_CPU)
        grain =
            !shape->of_teams_ && count >= most_blocks * CPU_SHARE_GRAIN * 16 ? CPU_SHARE_GRAIN : 1;
    else if (!results.any)
        most_blocks = most_plain_blocks(&device->found);
    else if (shape->of_teams_)
        most_blocks = MAX_REDUCING_TEAMS;
    else
        grain *= 4; /* a short reduction is over sooner in one block than in two launches */
    if (results.array_bytes && blocks_for_arrays(launch, results.array_bytes) < most_blocks)
        most_blocks = blocks_for_arrays(launch, results.array_bytes);
    return divide_up(count, most_blocks * grain) * grain;
}

ferry_status ferry_plan_grid(const device_record *device, const ferry_shape *shape,
                             result_sizes results, ferry_launch *launch)
{
    const ferry_device *limits = &device->found.traits;
    FERRY_TRY(ferry_set_range_(shape, &launch->work));
    FERRY_TRY(ferry_set_team_(limits, launch->kernel, shape,
                              automatic_team_size(limits, results.array_bytes), &launch->work));
    launch->scratch_bytes = (size_t)launch->work.scratch_bytes;
    launch->lanes =
        (int)divide_up(launch->work.team_size, limits->group_width) * limits->group_width;
    if (launch->work.count > 0) {
        launch->work.share = share_of(device, shape, results, launch);
        launch->blocks = divide_up(launch->work.count, launch->work.share);
    }
    return FERRY_OK;
}
