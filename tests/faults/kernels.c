#include "kernels.h"

#include <ferry/require.h>

FERRY_KERNEL(number, (int32_t, stops), (FERRY_OUT(int64_t), x), (FERRY_RESULT(int64_t), total))
{
    FERRY_REDUCE(i, FERRY_SUM(int64_t, total)) {
        FERRY_ALWAYS_REQUIRE(!stops, "it was told to stop");
        x[i] = i;
        total += i;
    }
}

FERRY_KERNEL(reverse, (ferry_index, length), (FERRY_INOUT(int64_t), x))
{
    FERRY_TEAMS(row) {
        FERRY_SCRATCH(int64_t, kept, length);
        FERRY_TEAM_FOR(j, 0, length)
            kept[j] = x[row * length + j];
        FERRY_TEAM_FOR(j, 0, length)
            x[row * length + j] = kept[length - 1 - j];
    }
}
