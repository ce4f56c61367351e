/* The `loop` variant: each team is one thread that runs the plain loop nest. */
#include "kernels.h"

FERRY_FORCE_INLINE uint64_t run_loop(FERRY_CONTEXT, spatter_move move, spatter_layout layout,
                                     spatter_arrays arrays, spatter_share mine)
{
    uint64_t sum = 0;
    FERRY_TEAM_BROADCAST(uint64_t, sum)
        sum = spatter_walk(move, layout, arrays, spatter_start_worker(move, layout, mine.block, 0),
                           mine.first_entry, mine.end_entry);
    return sum;
}

SPATTER_VARIANT(loop, run_loop)
