#include "plan.h"

ferry_status spatter_launch(const spatter_plan *plan, const spatter_buffers *b)
{
    ferry_shape shape = ferry_teams(plan->layout.blocks * plan->layout.pieces, plan->team_size);
    bool lanes = plan->variant == SPATTER_LANES;
    if (plan->config->kernel == SPATTER_GATHER)
        return (lanes ? spatter_gather_lanes : spatter_gather_blocks)(
            b->queue, shape, plan->layout, b->pattern, b->sparse, b->dense, b->checksum);
    return (lanes ? spatter_scatter_lanes : spatter_scatter_blocks)(
        b->queue, shape, plan->layout, b->pattern, b->sparse, b->dense);
}
