#include "kernels.h"

FERRY_KERNEL(diffuse, (double, rate), (FERRY_VIEW_ARG(field), now), (FERRY_VIEW_ARG(field), next))
{
    FERRY_FOR(i, j, k) {
        double here = FERRY_AT(now, i, j, k);
        double around = FERRY_AT(now, i - 1, j, k) + FERRY_AT(now, i + 1, j, k) +
                        FERRY_AT(now, i, j - 1, k) + FERRY_AT(now, i, j + 1, k) +
                        FERRY_AT(now, i, j, k - 1) + FERRY_AT(now, i, j, k + 1);
        FERRY_AT(next, i, j, k) = here + rate * (around - 6 * here);
    }
}

FERRY_KERNEL(find_hottest, (FERRY_VIEW_ARG(field), now), (FERRY_RESULT(hot_spot), hottest))
{
    FERRY_REDUCE((i, j, k), FERRY_MAX_LOC(hot_spot, hottest)) {
        ferry_index place = (i * now.extent[1] + j) * now.extent[2] + k;
        FERRY_KEEP_MAX(hottest, FERRY_AT(now, i, j, k), place);
    }
}
