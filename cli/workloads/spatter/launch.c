#include "buffers.h"
#include "kernels.h"

#include <stdatomic.h>

static spatter_launcher *launcher_of(const spatter_plan *plan)
{
    const spatter_layout *layout = &plan->layout;
    if (plan->variant == SPATTER_LOOP)
        return spatter_loop_launchers[plan->move];
    if (plan->variant == SPATTER_IN_STREAMS)
        return spatter_streams_launchers[plan->move];
    if (layout->seed || layout->atomic || layout->slots > 1)
        return spatter_free_lanes_launchers[plan->move];
    return spatter_even_lanes_launchers[plan->move];
}

ferry_status spatter_launch(const spatter_buffers *b)
{
    const spatter_plan *plan = b->plan;
    const spatter_kernel_form *form = spatter_form_of(&plan->config);
    ferry_shape shape = ferry_teams(plan->teams, plan->team_size);
    if (plan->variant == SPATTER_LANES)
        shape = ferry_with_scratch(shape, (size_t)plan->config.scratch_bytes);
    ferry_status status = launcher_of(plan)(b->queue, shape, plan->layout, b->patterns[form->read],
                                            b->patterns[form->write], b->patterns[form->inner],
                                            b->source, b->destination, b->sums);
    if (plan->fences)
        atomic_thread_fence(memory_order_release);
    return status;
}
