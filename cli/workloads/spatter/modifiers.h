/* What Spatter does to a pattern before it runs: pattern-size, boundary and compress. */
#ifndef CLI_SPATTER_MODIFIERS_H
#define CLI_SPATTER_MODIFIERS_H

#include "pattern.h"

/* Keeps `kept` entries, takes each modulo `boundary`, and perhaps closes up the unused pages. */
ferry_status spatter_apply_modifiers(spatter_pattern *pattern, ferry_index kept, int64_t boundary,
                                     bool compress);

#endif
