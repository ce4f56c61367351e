#ifndef TESTS_RUNTIME_FORK_KERNELS_H
#define TESTS_RUNTIME_FORK_KERNELS_H

#include <ferry/kernel.h>

FERRY_DECLARE_KERNEL(add_up, (FERRY_IN(int32_t), terms), (FERRY_RESULT(int32_t), sum));

/* Sets the gate to 1, and runs until the host has set it to 2. */
FERRY_DECLARE_KERNEL(wait_at, (FERRY_INOUT(int32_t), gate));

#endif
