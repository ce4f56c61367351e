/* What Ferry's own table and JSON say about a config. */
#ifndef CLI_SPATTER_DETAILS_H
#define CLI_SPATTER_DETAILS_H

#include "harness/measure.h"
#include "plan.h"

/* Sets the note and the details of a measured trial. `suite_count` is the count that the plan's
 * was scaled down from, or 0. `subset_caches` keeps the caches as a part of the device's threads
 * sees them, and starts as zeros. */
ferry_status spatter_describe(harness *h, target *on, const spatter_plan *plan, int64_t suite_count,
                              cache_hierarchy *subset_caches, const measurement *result,
                              trial *what);

#endif
