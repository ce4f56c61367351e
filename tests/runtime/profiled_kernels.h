#ifndef TESTS_PROFILED_KERNELS_H
#define TESTS_PROFILED_KERNELS_H

#include <ferry/kernel.h>

FERRY_DECLARE_KERNEL(count_up, (FERRY_OUT(double), x));
FERRY_DECLARE_KERNEL(add_all, (FERRY_IN(double), x), (FERRY_RESULT(double), sum));

#endif
