/* The copy back that ends each step of a Jacobi iteration. */
#ifndef POLYBENCH_PLAIN_COPY_H
#define POLYBENCH_PLAIN_COPY_H

#include "workloads/polybench/typed.h"

FERRY_KERNEL(TYPED(copy_box), (ferry_index, cols), (FERRY_IN(real), from), (FERRY_OUT(real), to))
{
    FERRY_FOR(i, j)
        to[i * cols + j] = from[i * cols + j];
}

#endif
