/* Checks a launch's shape, and cuts it into the blocks that suit the device. */
#ifndef FERRY_RUNTIME_GRID_H
#define FERRY_RUNTIME_GRID_H

#include "runtime/device.h"

typedef struct {
    bool any;
    size_t array_bytes; /* of all arrays of results together */
} result_sizes;

/* Sets the launch's work, blocks and lanes. An empty shape has no blocks. */
ferry_status ferry_plan_grid(const device_record *device, const ferry_shape *shape,
                             result_sizes results, ferry_launch *launch);

#endif
