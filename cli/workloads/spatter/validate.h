/* Whether a device can run a config as it was asked to. */
#ifndef CLI_WORKLOADS_SPATTER_VALIDATE_H
#define CLI_WORKLOADS_SPATTER_VALIDATE_H

#include "plan.h"

/* Makes the plan, or refuses sizes that overflow or do not fit. Warns of what the device ignores
 * or lowers. `*warned` starts as 0 for each device, and keeps a warning from repeating. */
ferry_status spatter_make_valid_plan(const machine *host, const target *on, spatter_mode mode,
                                     const spatter_config *config, unsigned *warned,
                                     spatter_plan *plan);

#endif
