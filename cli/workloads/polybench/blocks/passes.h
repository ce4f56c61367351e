/* Several steps in one pass from one array to another. Tiles overlap by a halo of one cell for each
 * step, so that they need nothing from each other: wrong values creep in from a tile's edge, and
 * stop short of its core. */
#ifndef POLYBENCH_PASSES_H
#define POLYBENCH_PASSES_H

#include "workloads/polybench/blocks/spans.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index done, left; /* steps before this pass, and from its start on */
    ferry_index passes;     /* from this one on */
    int steps;
    bool returns; /* whether it goes from the spare array back to the benchmark's own */
} grid_pass;

static inline grid_pass pass_with(ferry_index done, ferry_index left, ferry_index passes)
{
    return (grid_pass){done, left, passes, passes ? (int)divide_up(left, passes) : 0, passes % 2};
}

/* An even number of passes shares the steps, so the result ends where the input was. */
static inline grid_pass first_pass(ferry_index steps, int most_steps)
{
    return pass_with(0, steps, 2 * divide_up(steps, 2 * most_steps));
}

static inline grid_pass next_pass(grid_pass p)
{
    return pass_with(p.done + p.steps, p.left - p.steps, p.passes - 1);
}
#endif

#endif
