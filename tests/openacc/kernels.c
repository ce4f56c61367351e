/* What gcc's nvptx target gets wrong, or refuses, unless the lowering or ferry-cc steps in. */
#undef NDEBUG

#include "kernels.h"

#include <ferry/require.h>

#include <assert.h>

typedef FERRY_VECTOR(float, 4) quad;

FERRY_CONSTANT float weights[] = {1, 2, 4};

FERRY_KERNEL(take_odd_sizes, (char, letter), (note, text), (FERRY_OUT(float), out))
{
    FERRY_FOR(i)
        out[i] = (float)(letter + text.letters[i]);
}

FERRY_KERNEL(use_everything, (FERRY_INOUT(float), x), (FERRY_INOUT(int64_t), flag))
{
    FERRY_SCRATCH(float, staged, 4);
    FERRY_TEAMS(team) {
        float sum = 0;
        FERRY_TEAM_REDUCE(j, 0, 100, FERRY_SUM(float, sum))
            sum += weights[j % 3] * sinf(x[j]) * cosf(x[j]);
        FERRY_SINGLE
        {
            while (ferry_atomic_load(flag) < team)
                continue;
            assert(sum >= 0);
            FERRY_REQUIRE(sum < 100, "the terms are small");
            FERRY_WARN("a warning");
            quad sums = FERRY_SPLAT(quad, 0);
            sums[0] = sum;
            if (team)
                sums[2] = x[team];
            FERRY_STORE_SCRATCH(quad, staged, sums * FERRY_LOAD(quad, x));
            FERRY_STORE(quad, x, FERRY_LOAD_SCRATCH(quad, staged));
            ferry_atomic_store(flag, team + 1);
        }
    }
}
