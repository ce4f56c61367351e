/* The copies of a graph. */
#ifndef FERRY_RUNTIME_COPY_KERNELS_H
#define FERRY_RUNTIME_COPY_KERNELS_H

#include <ferry/kernel.h>

FERRY_DECLARE_KERNEL(ferry_copy_8, (FERRY_OUT(uint8_t), to), (FERRY_IN(uint8_t), from));
FERRY_DECLARE_KERNEL(ferry_copy_32, (FERRY_OUT(uint32_t), to), (FERRY_IN(uint32_t), from));
FERRY_DECLARE_KERNEL(ferry_copy_64, (FERRY_OUT(uint64_t), to), (FERRY_IN(uint64_t), from));
FERRY_DECLARE_KERNEL(ferry_copy_as_result, (FERRY_IN(uint8_t), from),
                     (FERRY_ARRAY_RESULT(uint8_t), to));

#endif
