#include "caches.h"

#include "sweep.h"

enum { BRIEF_RUNS = 5, KIB = 1024 };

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

memory_level *cache_holding(cache_hierarchy *hierarchy, size_t footprint)
{
    for (int k = 0; k < hierarchy->count; k++)
        if (footprint <= hierarchy->caches[k].bytes)
            return &hierarchy->caches[k];
    return NULL;
}

static reading brief_bandwidth(harness *h, const target *on, const char *name, sweep_case which)
{
    trial what = {.workload = "bandwidth of", .name = name, .runs = BRIEF_RUNS};
    measurement result = measure_sweep(h, on, which, &what);
    return bandwidth_reading(&what, &result);
}

memory_level measured_level(harness *h, const target *on, cache_hierarchy *hierarchy,
                            size_t footprint)
{
    memory_level *cache = cache_holding(hierarchy, footprint);
    if (!cache)
        return (memory_level){.name = "memory",
                              .read = {.value = on->ceiling.read},
                              .write = {.value = on->ceiling.write}};
    if (h->wants_ceilings && !cache->attempted) {
        cache->attempted = true;
        sweep_case which = {.bytes = cache->probe_bytes, .threads = hierarchy->threads};
        cache->read = brief_bandwidth(h, on, cache->name, which);
        which.writes = true;
        cache->write = brief_bandwidth(h, on, cache->name, which);
    }
    return *cache;
}
