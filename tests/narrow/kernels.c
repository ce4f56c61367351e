#include "kernels.h"

FERRY_KERNEL(over_line, PARAMETERS)
{
    FERRY_FOR(k)
        ferry_atomic_add(total, fingerprint(0, 0, k, n, m, (int)(k + n)));
}

FERRY_KERNEL(over_plane, PARAMETERS)
{
    FERRY_FOR(j, k)
        ferry_atomic_add(total, fingerprint(0, j, k, n, m, (int)(k + n * j)));
}

FERRY_KERNEL(over_box, PARAMETERS)
{
    FERRY_FOR(i, j, k)
        ferry_atomic_add(total, fingerprint(i, j, k, n, m, (int)(k + n * (j + 5 * i))));
}

FERRY_KERNEL(sum_over_plane, (int, n), (ferry_index, m), (FERRY_RESULT(double), total))
{
    FERRY_REDUCE((j, k), FERRY_SUM(double, total))
        total += (double)(fingerprint(0, j, k, n, m, (int)(k + n * j)) >> 32);
}

#ifdef FERRY_NARROW_PASS_
#define THIS_CODE RAN_NARROW_CODE
#elif defined(FERRY_COPIES_BODY_) && !defined(__clang__)
#define THIS_CODE RAN_GENERAL_CODE
#else
#define THIS_CODE HAS_NO_NARROW_CODE
#endif

FERRY_KERNEL(tell_code, (int, n), (FERRY_OUT(int), found))
{
    FERRY_FOR(i, j)
        found[(int)(j + i * n)] = THIS_CODE;
}
