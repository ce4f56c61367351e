/* Arithmetic on indices, for the workloads' kernels and the code that launches them. */
#ifndef CLI_WORKLOADS_INDICES_H
#define CLI_WORKLOADS_INDICES_H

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

#endif
