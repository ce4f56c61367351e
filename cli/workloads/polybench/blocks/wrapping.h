/* The integer benchmarks compute in unsigned numbers, which wrap around. Files hold signed ones. */
#ifndef POLYBENCH_WRAPPING_H
#define POLYBENCH_WRAPPING_H

#include "workloads/polybench/typed.h"

#if FERRY_HOST_CODE
UNTIMED ferry_status expect_square(const char *name, ferry_index n, const uint32_t *got,
                                   const uint32_t *expected)
{
    for (ferry_index at = 0; at < n * n; at++)
        FERRY_TRY(expect_near(name, at / n, at % n, (int32_t)got[at], (int32_t)expected[at], 0));
    return FERRY_OK;
}
#endif

#endif
