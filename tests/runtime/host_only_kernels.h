#ifndef TESTS_HOST_ONLY_KERNELS_H
#define TESTS_HOST_ONLY_KERNELS_H

#include <ferry/kernel.h>

/* Calls the C library, which no device's compiler has. It gives the line of that call. */
FERRY_DECLARE_KERNEL(call_c_library, (FERRY_RESULT(int), line));

#endif
