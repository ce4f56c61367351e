/* How much memory a run touches. */
#ifndef CLI_SPATTER_FOOTPRINT_H
#define CLI_SPATTER_FOOTPRINT_H

#include "harness/trial.h"
#include "plan.h"

/* The footprint is the distinct 64-byte lines of the sparse buffers, with the dense slots and the
 * patterns. What moves is each of those once, though on a GPU only their 32-byte sectors. */
ferry_status spatter_traffic(const spatter_plan *plan, const ferry_device *device, traffic *bytes);

#endif
