/* Checks a launch's shape, and cuts it into the blocks that suit the device. */
#ifndef FERRY_RUNTIME_GRID_H
#define FERRY_RUNTIME_GRID_H

#include "runtime/tiles.h"

typedef struct {
    bool any;
    size_t array_bytes; /* of all arrays of results together */
} result_sizes;

/* Sets the launch's work, blocks and lanes, with no tiles. An empty shape has no blocks. */
ferry_status ferry_plan_grid(const device_record *device, const ferry_shape *shape,
                             result_sizes results, ferry_launch *launch);

/* Plans such a launch again, by tiles. */
void ferry_plan_tiles(const device_record *device, const tile_shape *tiles, ferry_launch *launch);

/* Whether lanes are threads there, so that FERRY_FOR needs tiles. */
static inline bool ferry_runs_tiles(const device_record *device)
{
    return device->backend->compiler || device->found.traits.device_class == FERRY_GPU;
}

#endif
