#include "kernels.h"

FERRY_KERNEL(chain_link, (double, a), (FERRY_IN(double), x), (FERRY_INOUT(double), y))
{
    FERRY_FOR(i)
        y[i] = a * y[i] + x[i];
}

FERRY_KERNEL(short_sum, (FERRY_IN(double), x), (FERRY_RESULT(double), total))
{
    FERRY_REDUCE(i, FERRY_SUM(double, total))
        total += x[i];
}

FERRY_KERNEL(keep_busy, (int, turns), (FERRY_OUT(double), x))
{
    FERRY_FOR(i) {
        double value = 0;
        for (int turn = 0; turn < turns; turn++)
            value = 0.999 * value + 1;
        x[i] = value;
    }
}
