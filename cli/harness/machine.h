/* Facts about the host. */
#ifndef CLI_HARNESS_MACHINE_H
#define CLI_HARNESS_MACHINE_H

#include "terminal/status.h"

#include <ferry/device.h>

enum { MAX_CACHE_LEVELS = 5 };

typedef struct {
    int instances;
    size_t bytes; /* of each */
} cache_level;

typedef struct {
    int cores, numa_nodes;
    int cache_levels; /* of data caches, from L1 up; 0 if unknown */
    cache_level caches[MAX_CACHE_LEVELS];
    size_t memory_bytes; /* what this process may still take */
} machine;

ferry_status inspect_machine(machine *host);

/* For hwloc_topology_destroy(). A failure gives NULL. */
struct hwloc_topology;
ferry_status load_topology(struct hwloc_topology **topology);

/* Cuts the memory and the caches down to the share of one of this many processes. */
void share_machine(machine *host, int sharers);

/* What this many threads can use of a level, if they spread over its instances. */
size_t reachable_cache_bytes(cache_level level, int threads);

extern const char compiler_name[], compiler_version[];

#endif
