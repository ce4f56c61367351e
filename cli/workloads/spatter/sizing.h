/* Counts that suit a device, for suites that have none or must be quick. */
#ifndef CLI_SPATTER_SIZING_H
#define CLI_SPATTER_SIZING_H

#include "harness/harness.h"
#include "plan.h"

/* Enough iterations to pass well beyond the caches, as far as memory allows. */
int64_t spatter_count_beyond_caches(const machine *host, const target *on, spatter_mode mode,
                                    spatter_config config);

/* Enough to touch survey_bytes(), for one of a survey's own configs. */
int64_t spatter_built_in_count(const harness *h, const target *on, spatter_mode mode,
                               spatter_config config);

/* The config's count, lowered to its share of a survey of `configs` in all. */
int64_t spatter_scaled_count(const harness *h, const target *on, spatter_mode mode,
                             spatter_config config, int configs);

#endif
