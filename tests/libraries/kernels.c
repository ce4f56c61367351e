#include "kernels.h"

#include <ferry/tune.h>

FERRY_KERNEL(total, (FERRY_RESULT(int), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(int, sum))
        sum += STEP;
}

FERRY_TUNABLE_KERNEL(tuned_total, (factor, 10), (FERRY_RESULT(int), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(int, sum))
        sum += factor * STEP;
}

#if STEP == 1
FERRY_DEFINE_SCAN(running, FERRY_MIN(int, value));
#else
FERRY_DEFINE_SCAN(running, FERRY_MAX(int, value));
#endif
