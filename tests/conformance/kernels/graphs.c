#include "graphs.h"

#include <ferry/require.h>

FERRY_KERNEL(sum_roughly, (FERRY_IN(double), x), (FERRY_RESULT(double), sum),
             (FERRY_ARRAY_RESULT(float), bins))
{
    FERRY_REDUCE(i, FERRY_SUM(double, sum), FERRY_ARRAY(FERRY_SUM(float, bins))) {
        sum += x[i];
        bins[i % bins_length] += (float)x[i];
    }
}

FERRY_KERNEL(turn_and_divide, (ferry_index, n), (double, shift), (FERRY_IN(double), divisor),
             (FERRY_IN(double), from), (FERRY_OUT(double), to))
{
    FERRY_FOR(i)
        to[i] = from[n - 1 - i] / *divisor + shift;
}

FERRY_KERNEL(count_or_fail, (ferry_index, first_bad), (FERRY_RESULT(uint64_t), count))
{
    FERRY_REDUCE(i, FERRY_SUM(uint64_t, count)) {
        FERRY_ALWAYS_REQUIRE(i < first_bad, "this index is bad");
        count++;
    }
}
