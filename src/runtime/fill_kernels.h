/* Fills are kernels, so that a CPU's pages are first touched by the threads that will use them. */
#ifndef FERRY_RUNTIME_FILL_KERNELS_H
#define FERRY_RUNTIME_FILL_KERNELS_H

#include <ferry/kernel.h>

enum { FILL_PATTERN_WORDS = 16 };

typedef struct {
    uint64_t words[FILL_PATTERN_WORDS];
} fill_pattern;

/* Each repeats the pattern's first `period` words of its own width over the range. */
FERRY_DECLARE_KERNEL(ferry_fill_8, (FERRY_OUT(uint8_t), to), (fill_pattern, pattern),
                     (ferry_index, period));
FERRY_DECLARE_KERNEL(ferry_fill_32, (FERRY_OUT(uint32_t), to), (fill_pattern, pattern),
                     (ferry_index, period));
FERRY_DECLARE_KERNEL(ferry_fill_64, (FERRY_OUT(uint64_t), to), (fill_pattern, pattern),
                     (ferry_index, period));

#endif
