/* What Ferry's own table and JSON say about a config. */
#ifndef CLI_SPATTER_DETAILS_H
#define CLI_SPATTER_DETAILS_H

#include "levels.h"
#include "measure.h"

/* Sets the note and the details of a measured trial. `suite_count` is the count that the plan's
 * was scaled down from, or 0. */
ferry_status spatter_describe(harness *h, const target *on, const spatter_plan *plan,
                              int64_t suite_count, spatter_levels *levels,
                              const measurement *result, trial *what);

#endif
