/* Measures and reports one config on one device. */
#ifndef CLI_SPATTER_EXECUTE_H
#define CLI_SPATTER_EXECUTE_H

#include "harness.h"
#include "plan.h"

/* `suite_count` is the count that the plan's was scaled down from, or 0. */
ferry_status spatter_execute(harness *h, const target *on, const spatter_plan *plan,
                             int64_t suite_count);

#endif
