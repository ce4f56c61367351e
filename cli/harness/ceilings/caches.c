#include "caches.h"

#include <math.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* The probe is well inside this cache and well outside the one before. Where it can be, it is a
 * power of two, which other devices' sweeps have too. */
static void add_cache(cache_hierarchy *hierarchy, const char *name, size_t bytes)
{
    double size = (double)bytes;
    double below =
        hierarchy->count ? (double)hierarchy->caches[hierarchy->count - 1].bytes : size / 8;
    double middle = sqrt(below * size), power = exp2(round(log2(middle)));
    double probe = power > 1.25 * below && 1.25 * power < size ? power : KIB * ceil(middle / KIB);
    if (size > below)
        hierarchy->caches[hierarchy->count++] =
            (memory_level){.name = name, .bytes = bytes, .probe_bytes = (size_t)probe};
}

/* A GPU's driver reports only its last cache. A cache no larger than the one before holds nothing
 * that the other does not. */
cache_hierarchy list_caches(const machine *host, const target *on, int threads)
{
    static const char *const names[MAX_CACHE_LEVELS] = {"L1", "L2", "L3", "L4", "L5"};
    cache_hierarchy hierarchy = {.threads = threads};
    if (on->device->device_class == FERRY_GPU)
        add_cache(&hierarchy, "L2", on->cache_bytes);
    else
        for (int k = 0; k < host->cache_levels; k++)
            add_cache(&hierarchy, names[k], reachable_cache_bytes(host->caches[k], threads));
    return hierarchy;
}

const memory_level *cache_holding(const cache_hierarchy *hierarchy, size_t footprint)
{
    for (int k = 0; k < hierarchy->count; k++)
        if (footprint <= hierarchy->caches[k].bytes)
            return &hierarchy->caches[k];
    return NULL;
}

const char *level_holding(const cache_hierarchy *hierarchy, size_t footprint)
{
    const memory_level *cache = cache_holding(hierarchy, footprint);
    return cache ? cache->name : "memory";
}

size_t largest_footprint(const harness *h, const target *on)
{
    double bytes = exp2(round(log2((double)on->beyond_cache_bytes)));
    while (bytes > MIB && !fits_easily(&h->host, on, (memory_need){bytes, bytes, 0}))
        bytes /= 2;
    return (size_t)bytes;
}
