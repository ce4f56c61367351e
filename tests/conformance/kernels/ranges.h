#ifndef CONFORMANCE_RANGES_H
#define CONFORMANCE_RANGES_H

#include <ferry/kernel.h>

enum { MOST_INDICES = 6 };

typedef struct {
    ferry_index first[MOST_INDICES], extent[MOST_INDICES];
} box;

/* Each adds 1 + i + 3j + 5k + 7l + 11m + 13n to its cell, so that a second visit shows too. */
FERRY_DECLARE_KERNEL(visit_1d, (box, space), (FERRY_INOUT(int64_t), cells));
FERRY_DECLARE_KERNEL(visit_2d, (box, space), (FERRY_INOUT(int64_t), cells));
FERRY_DECLARE_KERNEL(visit_3d, (box, space), (FERRY_INOUT(int64_t), cells));
FERRY_DECLARE_KERNEL(visit_4d, (box, space), (FERRY_INOUT(int64_t), cells));
FERRY_DECLARE_KERNEL(visit_5d, (box, space), (FERRY_INOUT(int64_t), cells));
FERRY_DECLARE_KERNEL(visit_6d, (box, space), (FERRY_INOUT(int64_t), cells));

FERRY_DECLARE_KERNEL(find_lowest_bits, (ferry_index, columns), (FERRY_IN(int32_t), x),
                     (FERRY_OUT(int32_t), out));
FERRY_DECLARE_KERNEL(count_iterations, (FERRY_RESULT(int64_t), count),
                     (FERRY_RESULT(int64_t), last));

#endif
