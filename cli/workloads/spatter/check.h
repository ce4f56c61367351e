/* Compares what a device gathered or scattered with Spatter's definition. */
#ifndef CLI_SPATTER_CHECK_H
#define CLI_SPATTER_CHECK_H

#include "buffers.h"

/* The first checks the loads too. Both overwrite a sparse destination. */
ferry_status spatter_check(const spatter_buffers *b);
ferry_status spatter_check_stores(const spatter_buffers *b);

/* Adds up what the teams of a launch left in device memory. */
ferry_status spatter_add_sums(ferry_queue *queue, const uint64_t *sums, ferry_index teams,
                              uint64_t *total);

#endif
