#ifndef CONFORMANCE_RESULTS_H
#define CONFORMANCE_RESULTS_H

#include "operators.h"

typedef FERRY_LOCATED(double) located_real;
typedef FERRY_LOCATED(int32_t) located_int;

FERRY_DECLARE_KERNEL(find_extremes, (FERRY_IN(double), x), (FERRY_IN(int32_t), k),
                     (FERRY_RESULT(located_real), lowest), (FERRY_RESULT(located_int), highest),
                     (FERRY_RESULT(int64_t), sum));
FERRY_DECLARE_KERNEL(find_in_rows, (ferry_index, n), (FERRY_IN(int32_t), k),
                     (FERRY_OUT(int64_t), places));
FERRY_DECLARE_KERNEL(tabulate, (FERRY_IN(int32_t), k), (FERRY_IN(double), x),
                     (FERRY_ARRAY_RESULT(double), sums), (FERRY_RESULT(int64_t), count),
                     (FERRY_ARRAY_RESULT(peak), peaks));
FERRY_DECLARE_KERNEL(tabulate_rows, (ferry_index, n), (FERRY_IN(int32_t), k), (float, weight),
                     (FERRY_ARRAY_RESULT(float), sums), (FERRY_RESULT(int64_t), rows),
                     (FERRY_ARRAY_RESULT(int32_t), tops));

#endif
