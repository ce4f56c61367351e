/* Every build of the library has these names, with its own STEP. */
#ifndef TESTS_LIBRARIES_KERNELS_H
#define TESTS_LIBRARIES_KERNELS_H

#include <ferry/kernel.h>
#include <ferry/scan.h>

FERRY_DECLARE_KERNEL(total, (FERRY_RESULT(int), sum));
FERRY_DECLARE_KERNEL(tuned_total, (int, factor), (FERRY_RESULT(int), sum));
FERRY_DECLARE_SCAN(running, int);

#endif
