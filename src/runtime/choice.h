/* Chooses a launch's tiles, and the compiled code that runs them. The choice follows from the
 * extents, the kernel and stored tuning, so that it is the same in every run. */
#ifndef FERRY_RUNTIME_CHOICE_H
#define FERRY_RUNTIME_CHOICE_H

#include "runtime/grid.h"

typedef struct {
    const device_record *device;
    ferry_kernel_ *kernel;
    const ferry_shape *shape;
    bool has_results, inputs_may_alias;
} launch_facts;

/* Whether the tiles are Ferry's to choose, and so to tune. */
bool ferry_is_tunable(const launch_facts *facts);

/* Completes a launch that ferry_plan_grid has begun, with the tiles that its shape gives, or else
 * Ferry's own. */
ferry_status ferry_choose_launch(const launch_facts *facts, ferry_launch *launch);

/* The same with these tiles. `*is_usable` is false if their code cannot be had here, and others
 * must then be chosen. */
ferry_status ferry_try_tiles(const launch_facts *facts, const tile_shape *tiles,
                             ferry_launch *launch, bool *is_usable);

#endif
