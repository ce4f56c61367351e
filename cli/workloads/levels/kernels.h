/* Sweeps over an array, many times in one launch. Team t has the t-th slice. */
#ifndef CLI_LEVELS_KERNELS_H
#define CLI_LEVELS_KERNELS_H

#include "workloads/random.h"

/* The words of a slice are a multiple of this. */
enum { LEVEL_SLICE_GRAIN = 32 };

typedef struct {
    ferry_index slices, slice_length, passes;
    ferry_index rotation; /* how many slices a team moves on after each pass */
} level_sweep;

FERRY_FUNCTION uint64_t level_word_at(ferry_index index)
{
    return random_word_at(1, index);
}

/* Gives each word its level_word_at(), and clears the sums. */
FERRY_DECLARE_KERNEL(level_fill, (level_sweep, sweep), (FERRY_OUT(uint64_t), words),
                     (FERRY_OUT(uint64_t), sums));

/* Each team leaves the sum of all that it read in `sums`. */
FERRY_DECLARE_KERNEL(level_read, (level_sweep, sweep), (FERRY_IN(uint64_t), words),
                     (FERRY_OUT(uint64_t), sums));

/* Each pass stores its number, from 1. The rotation must be 0. */
FERRY_DECLARE_KERNEL(level_write, (level_sweep, sweep), (FERRY_OUT(uint64_t), words));

#endif
