/* What Ferry's own table and JSON say about a config. */
#ifndef CLI_SPATTER_DETAILS_H
#define CLI_SPATTER_DETAILS_H

#include "harness/measure.h"
#include "plan.h"

/* Rates a measured trial, and sets its note and its details. `suite_count` is the count that the
 * plan's was scaled down from, or 0. */
ferry_status spatter_describe(harness *h, const target *on, const spatter_plan *plan,
                              int64_t suite_count, measurement *result, trial *what);

#endif
