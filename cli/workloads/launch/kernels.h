/* The least kernel whose launches can be counted. */
#ifndef CLI_LAUNCH_KERNELS_H
#define CLI_LAUNCH_KERNELS_H

#include <ferry/kernel.h>

/* Counts are this far apart, so that no two teams share a line of cache. */
enum { LAUNCH_COUNT_SPACING = 16 };

/* Each team adds 1 to its count. */
FERRY_DECLARE_KERNEL(launch_count, (FERRY_INOUT(int64_t), counts));

#endif
