#ifndef TESTS_SAMPLE_KERNELS_H
#define TESTS_SAMPLE_KERNELS_H

#include <ferry/kernel.h>

/* Each iteration adds 1088: a digit or two from each way that text reaches a kernel file. */
FERRY_DECLARE_KERNEL(add_up_sources, (FERRY_RESULT(int64_t), total));

#endif
