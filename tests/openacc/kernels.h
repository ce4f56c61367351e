#ifndef TESTS_OPENACC_KERNELS_H
#define TESTS_OPENACC_KERNELS_H

#include <ferry/kernel.h>

typedef struct {
    char letters[1001];
} note;

FERRY_DECLARE_KERNEL(take_odd_sizes, (char, letter), (note, text), (FERRY_OUT(float), out));
FERRY_DECLARE_KERNEL(use_everything, (FERRY_INOUT(float), x), (FERRY_INOUT(int64_t), flag));

#endif
