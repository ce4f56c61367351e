#ifndef BENCH_SHORT_KERNELS_H
#define BENCH_SHORT_KERNELS_H

#include <ferry/kernel.h>

FERRY_DECLARE_KERNEL(chain_link, (double, a), (FERRY_IN(double), x), (FERRY_INOUT(double), y));

FERRY_DECLARE_KERNEL(short_sum, (FERRY_IN(double), x), (FERRY_RESULT(double), total));

/* Each iteration takes `turns` dependent multiply-adds. */
FERRY_DECLARE_KERNEL(keep_busy, (int, turns), (FERRY_OUT(double), x));

#endif
