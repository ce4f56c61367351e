/* Sweeps over an array that a cache holds, many times in one launch. Team t has the t-th slice. */
#ifndef CLI_SPATTER_LEVEL_KERNELS_H
#define CLI_SPATTER_LEVEL_KERNELS_H

#include "layout.h"

/* The words of a slice are a multiple of this. */
enum { SPATTER_SLICE_GRAIN = 32 };

typedef struct {
    ferry_index slices, slice_length, passes;
    ferry_index rotation; /* how many slices a team moves on after each pass */
} spatter_sweep;

/* Each team leaves the sum of all that it read in `sums`. */
FERRY_DECLARE_KERNEL(spatter_sweep_reading, (spatter_sweep, sweep), (FERRY_IN(uint64_t), words),
                     (FERRY_OUT(uint64_t), sums));

/* Each pass stores its number, from 1. The rotation must be 0. */
FERRY_DECLARE_KERNEL(spatter_sweep_writing, (spatter_sweep, sweep), (FERRY_OUT(uint64_t), words));

#endif
