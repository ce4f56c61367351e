#ifndef TESTS_FAULTS_COMPILING_KERNELS_H
#define TESTS_FAULTS_COMPILING_KERNELS_H

#include <ferry/kernel.h>

FERRY_DECLARE_KERNEL(set_to, (FERRY_CONSTANT_ARG(int), value), (FERRY_OUT(int64_t), x));
FERRY_DECLARE_KERNEL(count_in, (FERRY_INOUT(double), total));
FERRY_DECLARE_KERNEL(count_through, (FERRY_IN(double *), totals));
FERRY_DECLARE_KERNEL(count_at, (FERRY_IN(intptr_t), addresses));

#endif
