/* The inner loops that many references share. */
#ifndef POLYBENCH_SERIAL_ROWS_H
#define POLYBENCH_SERIAL_ROWS_H

#include "workloads/polybench/typed.h"

#if FERRY_HOST_CODE
__attribute__((noinline)) static real serial_dot(ferry_index count, const real *x, const real *y)
{
    real sum = 0;
    for (ferry_index k = 0; k < count; k++)
        sum += x[k] * y[k];
    return sum;
}

__attribute__((noinline)) static void serial_axpy(ferry_index count, real factor, const real *x,
                                                  real *restrict y)
{
    for (ferry_index k = 0; k < count; k++)
        y[k] += factor * x[k];
}
#endif

#endif
