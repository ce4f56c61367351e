/* The caches and the memory of a device, with their measured bandwidths. */
#ifndef CLI_SPATTER_LEVELS_H
#define CLI_SPATTER_LEVELS_H

#include "harness.h"
#include "plan.h"

typedef struct {
    const char *name;
    size_t bytes;       /* of all the instances that the threads use */
    double read, write; /* bytes a second; 0 where not measured */
    bool attempted;
} spatter_level;

/* One device's, from the smallest cache up. It starts as zeros. */
typedef struct {
    int threads; /* for which it was made */
    int count;
    spatter_level caches[MAX_CACHE_LEVELS];
} spatter_levels;

/* The first level that holds `footprint` bytes. Measures it if the harness wants ceilings and it
 * has not been measured yet. */
spatter_level spatter_level_holding(harness *h, const target *on, const spatter_plan *plan,
                                    int64_t footprint, spatter_levels *levels);

/* What the level gives for the sparse accesses of a move, in bytes a second, or 0. */
double spatter_level_bandwidth(const spatter_level *level, spatter_move move);

#endif
