#include "caches.h"

#include "sweep.h"

enum { BRIEF_RUNS = 5, KIB = 1024 };

/* The probe is well inside this cache and well outside the one before. Where it can be, it is a
 * power of two, which other devices' sweeps have too. */
static void add_cache(cache_ladder *ladder, const char *name, size_t bytes)
{
    double size = (double)bytes;
    double below = ladder->count ? (double)ladder->caches[ladder->count - 1].bytes : size / 8;
    double middle = sqrt(below * size), power = exp2(round(log2(middle)));
    double probe = power > 1.25 * below && 1.25 * power < size ? power : KIB * ceil(middle / KIB);
    if (size > below)
        ladder->caches[ladder->count++] =
            (memory_level){.name = name, .bytes = bytes, .probe_bytes = (size_t)probe};
}

/* A GPU's driver reports only its last cache. A cache no larger than the one before holds nothing
 * that the other does not. */
cache_ladder list_caches(const machine *host, const target *on, int threads)
{
    static const char *const names[MAX_CACHE_LEVELS] = {"L1", "L2", "L3", "L4", "L5"};
    cache_ladder ladder = {.threads = threads};
    if (on->device->device_class == FERRY_GPU)
        add_cache(&ladder, "L2", on->cache_bytes);
    else
        for (int k = 0; k < host->cache_levels; k++)
            add_cache(&ladder, names[k], reachable_cache_bytes(host->caches[k], threads));
    return ladder;
}

memory_level *cache_holding(cache_ladder *ladder, size_t footprint)
{
    for (int k = 0; k < ladder->count; k++)
        if (footprint <= ladder->caches[k].bytes)
            return &ladder->caches[k];
    return NULL;
}

static reading brief_bandwidth(harness *h, const target *on, const char *name, sweep_case which)
{
    trial what = {.workload = "bandwidth of", .name = name, .runs = BRIEF_RUNS};
    measurement result = measure_sweep(h, on, which, &what);
    return bandwidth_reading(&what, &result);
}

memory_level measured_level(harness *h, const target *on, cache_ladder *ladder, size_t footprint)
{
    memory_level *cache = cache_holding(ladder, footprint);
    if (!cache)
        return (memory_level){.name = "memory",
                              .read = {.value = on->ceiling.read},
                              .write = {.value = on->ceiling.write}};
    if (h->wants_ceilings && !cache->attempted) {
        cache->attempted = true;
        sweep_case which = {.bytes = cache->probe_bytes, .threads = ladder->threads};
        cache->read = brief_bandwidth(h, on, cache->name, which);
        which.writes = true;
        cache->write = brief_bandwidth(h, on, cache->name, which);
    }
    return *cache;
}
