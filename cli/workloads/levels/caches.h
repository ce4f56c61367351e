/* The caches of a device, and the footprint that shows the bandwidth of each. */
#ifndef CLI_LEVELS_CACHES_H
#define CLI_LEVELS_CACHES_H

#include "harness/harness.h"

/* What this many of the device's units can use, with nothing measured yet. */
cache_hierarchy list_caches(const machine *host, const target *on, int threads);

/* The first cache that holds `footprint` bytes, or NULL. */
memory_level *cache_holding(cache_hierarchy *hierarchy, size_t footprint);

/* That cache, or else the memory. It is measured briefly, unless it is known or not wanted. */
memory_level measured_level(harness *h, const target *on, cache_hierarchy *hierarchy,
                            size_t footprint);

#endif
