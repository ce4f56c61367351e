/* Arithmetic on indices, for the library's kernels and the code that launches them. */
#ifndef FERRY_ALGORITHMS_INDICES_H
#define FERRY_ALGORITHMS_INDICES_H

#include <ferry/kernel.h>

FERRY_FORCE_INLINE ferry_index lesser(ferry_index a, ferry_index b)
{
    return a < b ? a : b;
}

FERRY_FORCE_INLINE ferry_index greater(ferry_index a, ferry_index b)
{
    return a > b ? a : b;
}

FERRY_FORCE_INLINE ferry_index divide_up(ferry_index a, ferry_index b)
{
    return (a + b - 1) / b;
}

/* The size of so many equal shares of `count`, rounded up to a multiple. */
FERRY_FORCE_INLINE ferry_index even_share(ferry_index count, ferry_index shares,
                                          ferry_index multiple)
{
    return divide_up(count, shares * multiple) * multiple;
}

#endif
