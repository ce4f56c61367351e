#include "runtime.h"

FERRY_KERNEL(step_range, (uint32_t, key), (FERRY_INOUT(uint32_t), x))
{
    FERRY_FOR(i)
        x[i] = stepped(x[i], key);
}

FERRY_KERNEL(step_teams, (uint32_t, key), (FERRY_INOUT(uint32_t), x))
{
    FERRY_TEAMS(team) {
        FERRY_SINGLE x[team] = stepped(x[team], key);
    }
}

FERRY_SIZED_KERNEL(step_sized_teams, SIZED_TEAM, (uint32_t, key), (FERRY_INOUT(uint32_t), x))
{
    FERRY_TEAMS(team) {
        FERRY_SINGLE x[team] = stepped(x[team], key);
    }
}

FERRY_KERNEL(add_up, (FERRY_IN(uint32_t), x), (FERRY_RESULT(uint64_t), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(uint64_t, sum))
        sum += x[i];
}
