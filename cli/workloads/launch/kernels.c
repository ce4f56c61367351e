#include "kernels.h"

FERRY_KERNEL(launch_count, (FERRY_INOUT(int64_t), counts))
{
    FERRY_TEAMS(team) {
        FERRY_SINGLE counts[team * LAUNCH_COUNT_SPACING] += 1;
    }
}
