#include "slips.h"

FERRY_KERNEL(loop_by_bits, (int, loops), (FERRY_INOUT(int32_t), x))
{
    if (loops & 1)
        FERRY_FOR(i)
            x[i] += 1;
    if (loops & 2)
        FERRY_FOR(i)
            x[i] += 2;
}

FERRY_KERNEL(repeat_teams, (int, times), (FERRY_INOUT(int32_t), x))
{
    for (int k = 0; k < times; k++)
        FERRY_TEAMS(team)
            FERRY_SINGLE x[team] += 1;
}

FERRY_KERNEL(count_unless_skipped, (int, skips), (FERRY_RESULT(double), count))
{
    if (skips)
        return;
    FERRY_REDUCE(i, FERRY_SUM(double, count))
        count += 1;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTNEXTLINE(misc-unused-parameters)
FERRY_KERNEL(reduce_one_of_two, (FERRY_RESULT(int32_t), count), (FERRY_RESULT(int32_t), forgotten))
{
    FERRY_REDUCE(i, FERRY_SUM(int32_t, count))
        count += 1;
}

FERRY_KERNEL(number_group_lanes, (int, width), (FERRY_OUT(int32_t), x))
{
    FERRY_TEAMS(team) {
        FERRY_GROUPS(item, 0, 1, width) {
            FERRY_GROUP_LANES(lane)
                x[lane] = (int32_t)lane;
        }
    }
}
