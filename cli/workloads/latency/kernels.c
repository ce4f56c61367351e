#include "kernels.h"

FERRY_KERNEL(chase_link, (chase_layout, layout), (FERRY_OUT(uint64_t), words))
{
    FERRY_FOR(line)
        words[line * layout.spacing] =
            chase_next(layout, (uint64_t)line) * (uint64_t)layout.spacing;
}

FERRY_KERNEL(chase_follow, (int32_t, steps), (FERRY_IN(uint64_t), words),
             (FERRY_OUT(uint64_t), place))
{
    FERRY_TEAMS(team) {
        FERRY_SINGLE
        {
            uint64_t at = place[team];
            for (int32_t step = 0; step < steps; step++)
                at = words[at];
            place[team] = at;
        }
    }
}
