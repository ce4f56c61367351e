#ifndef TESTS_FAULTS_KERNELS_H
#define TESTS_FAULTS_KERNELS_H

#include <ferry/kernel.h>

/* Sets x[i] to i, and sums those. With `stops` it fails instead. */
FERRY_DECLARE_KERNEL(number, (int32_t, stops), (FERRY_OUT(int64_t), x),
                     (FERRY_RESULT(int64_t), total));

/* Reverses rows of `length`, through scratch. */
FERRY_DECLARE_KERNEL(reverse, (ferry_index, length), (FERRY_INOUT(int64_t), x));

#endif
