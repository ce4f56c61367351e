#ifndef CONFORMANCE_GRAPHS_H
#define CONFORMANCE_GRAPHS_H

#include <ferry/kernel.h>

/* Rounding shows the order of these sums. */
FERRY_DECLARE_KERNEL(sum_roughly, (FERRY_IN(double), x), (FERRY_RESULT(double), sum),
                     (FERRY_ARRAY_RESULT(float), bins));

/* to = from / *divisor + shift, with `from` reversed so that every block needs another's stores. */
FERRY_DECLARE_KERNEL(turn_and_divide, (ferry_index, n), (double, shift),
                     (FERRY_IN(double), divisor), (FERRY_IN(double), from),
                     (FERRY_OUT(double), to));

/* Counts the range. The lanes of indices from `first_bad` on fail, and so never end. */
FERRY_DECLARE_KERNEL(count_or_fail, (ferry_index, first_bad), (FERRY_RESULT(uint64_t), count));

#endif
