/* The caches of a device, and the footprint that shows the speed of each. */
#ifndef CLI_HARNESS_CEILINGS_CACHES_H
#define CLI_HARNESS_CEILINGS_CACHES_H

#include "harness/harness.h"

/* What this many of the device's units can use, with nothing measured yet. */
cache_hierarchy list_caches(const machine *host, const target *on, int threads);

/* The first cache that holds `footprint` bytes, or NULL. */
const memory_level *cache_holding(const cache_hierarchy *hierarchy, size_t footprint);

/* That cache's name, or "memory". */
const char *level_holding(const cache_hierarchy *hierarchy, size_t footprint);

/* The power of two nearest to the size beyond the caches, as far as memory allows. */
size_t largest_footprint(const harness *h, const target *on);

#endif
