/* One kernel of a file that has sixteen like it. */
#ifndef BENCH_COMPILE_KERNELS_H
#define BENCH_COMPILE_KERNELS_H

#include <ferry/kernel.h>

/* A new `salt` makes a text that no cache has seen. */
#define SERIES_PARAMETERS (FERRY_CONSTANT_ARG(double), salt), (FERRY_RESULT(double), sum)
FERRY_DECLARE_KERNEL(series_10, SERIES_PARAMETERS);

#endif
