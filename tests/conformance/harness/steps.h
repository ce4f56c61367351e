/* The host's side of the kernels in kernels/runtime.c. */
#ifndef CONFORMANCE_STEPS_H
#define CONFORMANCE_STEPS_H

#include "../kernels/runtime.h"

static inline void step_on_host(uint32_t *x, ferry_index n, uint32_t key)
{
    for (ferry_index i = 0; i < n; i++)
        x[i] = stepped(x[i], key);
}

static inline uint64_t sum_on_host(const uint32_t *x, ferry_index n)
{
    uint64_t sum = 0;
    for (ferry_index i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

#endif
