#ifndef TESTS_TUNING_KERNELS_H
#define TESTS_TUNING_KERNELS_H

#include <ferry/kernel.h>
#include <ferry/tune.h>

/* Sums the first `terms` of each run of 8 numbers. */
FERRY_DECLARE_KERNEL(sum_heads, (int, terms), (FERRY_IN(int32_t), x), (FERRY_RESULT(int32_t), sum));

/* Fails in the kernel unless `code` is 0. */
FERRY_DECLARE_KERNEL(require_zero, (int, code));

#if FERRY_HOST_CODE
extern const ferry_tunable *const listed_terms;
#endif

#endif
