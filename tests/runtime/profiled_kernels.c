#include "profiled_kernels.h"

FERRY_KERNEL(count_up, (FERRY_OUT(double), x))
{
    FERRY_FOR(i)
        x[i] = (double)i;
}

FERRY_KERNEL(add_all, (FERRY_IN(double), x), (FERRY_RESULT(double), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(double, sum))
        sum += x[i];
}
