#undef NDEBUG
#define FERRY_CHECK_BOUNDS

#include "requirements.h"

#include <ferry/require.h>

#include <inttypes.h>
#include <stdio.h>

FERRY_FUNCTION int32_t positive(FERRY_CONTEXT, int32_t term)
{
#line 100
    FERRY_REQUIRE(term > 0, "100% of the terms are \"positive\"");
    return term;
}

FERRY_KERNEL(add_positives, (ferry_index, n), (FERRY_IN(int32_t), x), (FERRY_OUT(int32_t), sums))
{
    FERRY_TEAMS(row) {
        int32_t sum = 0;
        FERRY_TEAM_REDUCE(j, 0, n, FERRY_SUM(int32_t, sum))
            sum += positive(ferry_context, x[row * n + j]);
        FERRY_SINGLE sums[row] = sum;
    }
}

FERRY_KERNEL(abort_at, (ferry_index, place))
{
    FERRY_FOR(i) {
        if (i >= place) {
#line 200
            FERRY_ABORT("too far");
        }
    }
}

FERRY_KERNEL(mark_element, (FERRY_VIEW_ARG(table), marks), (ferry_index, row),
             (ferry_index, column))
{
    FERRY_FOR(i) {
#line 300
        FERRY_AT(marks, row, column) = 1;
    }
}

FERRY_KERNEL(speak, (double, x))
{
    FERRY_FOR(i) {
        if (i == 2) {
            printf("lane %" PRId64 " has %.2f\n", i, x);
#line 400
            FERRY_WARN("100% sure");
        }
    }
}

#if FERRY_HOST_CODE
int32_t positive_on_host(int32_t term)
{
    return positive(FERRY_HOST_CONTEXT, term);
}
#endif
