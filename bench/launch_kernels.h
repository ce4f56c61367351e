#ifndef BENCH_LAUNCH_KERNELS_H
#define BENCH_LAUNCH_KERNELS_H

#include <ferry/kernel.h>

FERRY_DECLARE_KERNEL(do_nothing);

#endif
