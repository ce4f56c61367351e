/* Every build of the library has these names, with its own STEP. */
#ifndef TESTS_LIBRARIES_KERNELS_H
#define TESTS_LIBRARIES_KERNELS_H

#include <ferry/kernel.h>
#include <ferry/scan.h>

FERRY_DECLARE_KERNEL(total, (FERRY_RESULT(int), sum));
FERRY_DECLARE_SCAN(running, int);

#if FERRY_HOST_CODE
ferry_status tuned_total(ferry_queue *queue, ferry_shape shape, int factor, int *sum);
#endif

#endif
