#include "compiling_kernels.h"

FERRY_KERNEL(set_to, (FERRY_CONSTANT_ARG(int), value), (FERRY_OUT(int64_t), x))
{
    FERRY_FOR(i)
        x[i] = value;
}

FERRY_KERNEL(count_in, (FERRY_INOUT(double), total))
{
    FERRY_FOR(i)
        ferry_atomic_add(total + i, 1);
}

FERRY_KERNEL(count_through, (FERRY_IN(double *), totals))
{
    FERRY_FOR(i)
        ferry_atomic_add(totals[i], 1);
}

FERRY_KERNEL(count_at, (FERRY_IN(intptr_t), addresses))
{
    FERRY_FOR(i)
        ferry_atomic_add((double *)addresses[i], 1); // NOLINT(performance-no-int-to-ptr)
}
