#include "kernels.h"

#include <ferry/require.h>

FERRY_TUNABLE_KERNEL(sum_heads, (terms, 1, 3, 8), (FERRY_IN(int32_t), x),
                     (FERRY_RESULT(int32_t), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(int32_t, sum)) {
        FERRY_UNROLL
        for (int k = 0; k < terms; k++)
            sum += x[8 * i + k];
    }
}

FERRY_TUNABLE_KERNEL(require_zero, (code, 0, 1))
{
    FERRY_FOR(i)
        FERRY_ALWAYS_REQUIRE(code == 0, "the code is not zero");
}

#if FERRY_HOST_CODE
const ferry_tunable *const listed_terms = &sum_heads_terms;
#endif
