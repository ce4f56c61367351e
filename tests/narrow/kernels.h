/* Each adds up a fingerprint of its indices, of its arguments and of a position cut to an `int`. */
#ifndef TESTS_NARROW_KERNELS_H
#define TESTS_NARROW_KERNELS_H

#include <ferry/kernel.h>

FERRY_FUNCTION uint64_t fingerprint(ferry_index i, ferry_index j, ferry_index k, int n,
                                    ferry_index m, int at)
{
    const uint64_t bits =
        (uint64_t)(i + 3 * j + 67 * k + 1031 * (ferry_index)n + 40009 * m) * 0x9e3779b97f4a7c15U;
    return (bits ^ bits >> 29) * (uint64_t)(2 * (ferry_index)at + 1);
}

#define PARAMETERS (int, n), (ferry_index, m), (FERRY_INOUT(uint64_t), total)
FERRY_DECLARE_KERNEL(over_line, PARAMETERS);
FERRY_DECLARE_KERNEL(over_plane, PARAMETERS);
FERRY_DECLARE_KERNEL(over_box, PARAMETERS);

/* A sum of doubles goes by strips. */
FERRY_DECLARE_KERNEL(sum_over_plane, (int, n), (ferry_index, m), (FERRY_RESULT(double), total));

/* Stores which code ran in `found[j + i * n]`. */
enum { HAS_NO_NARROW_CODE, RAN_GENERAL_CODE, RAN_NARROW_CODE };
FERRY_DECLARE_KERNEL(tell_code, (int, n), (FERRY_OUT(int), found));

#endif
