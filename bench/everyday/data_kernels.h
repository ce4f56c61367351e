/* Makes the loops' arrays, and compares their results, on the device. */
#ifndef BENCH_EVERYDAY_DATA_KERNELS_H
#define BENCH_EVERYDAY_DATA_KERNELS_H

#include <ferry/kernel.h>

enum { OF_double, OF_float, OF_uint32_t, OF_uint8_t };

/* Reals are in [0.5, 1.5), and integers below `limit`. */
FERRY_DECLARE_KERNEL(make_random, (int, type), (uint64_t, seed), (uint32_t, limit),
                     (FERRY_OUT(char), array));

/* Counts the elements that are NaN, or differ by more than rounding explains. */
FERRY_DECLARE_KERNEL(count_differences, (int, type), (FERRY_IN(char), got),
                     (FERRY_IN(char), expected), (FERRY_RESULT(int64_t), count));

#endif
