#ifndef TESTS_OPENACC_LEFT_OUT_H
#define TESTS_OPENACC_LEFT_OUT_H

#include <ferry/kernel.h>

/* Its file is built with FERRY_NO_OPENACC_DEVICE. */
FERRY_DECLARE_KERNEL(left_out, (FERRY_OUT(int), x));

#endif
