/* How much memory a run touches. */
#ifndef CLI_SPATTER_FOOTPRINT_H
#define CLI_SPATTER_FOOTPRINT_H

#include "plan.h"

/* The distinct 64-byte lines of the sparse buffers, with the dense slots and the patterns. */
ferry_status spatter_footprint(const spatter_plan *plan, int64_t *bytes);

#endif
