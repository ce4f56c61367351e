#include <ferry/kernel.h>

FERRY_KERNEL(axpy, (double, a), (FERRY_IN(double), x), (FERRY_INOUT(double), y))
{
    FERRY_FOR(i)
        y[i] += a * x[i];
}
