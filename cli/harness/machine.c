#include "machine.h"

#include <errno.h>
#include <hwloc.h>
#include <string.h>

const char compiler_name[] = COMPILER_NAME, compiler_version[] = COMPILER_VERSION;

static void read_topology(hwloc_topology_t topology, machine *host)
{
    host->cores = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE);
    host->numa_nodes = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE);
    for (int depth = hwloc_topology_get_depth(topology) - 1; depth >= 0; depth--) {
        hwloc_obj_t first = hwloc_get_obj_by_depth(topology, depth, 0);
        if (hwloc_obj_type_is_dcache(first->type) && host->cache_levels < MAX_CACHE_LEVELS)
            host->caches[host->cache_levels++] = (cache_level){
                (int)hwloc_get_nbobjs_by_depth(topology, depth), first->attr->cache.size};
    }
}

size_t reachable_cache_bytes(cache_level level, int threads)
{
    return (size_t)(threads < level.instances ? threads : level.instances) * level.bytes;
}

void share_machine(machine *host, int sharers)
{
    host->memory_bytes = ferry_host_memory_bytes(sharers);
    for (cache_level *level = host->caches; level < host->caches + host->cache_levels; level++)
        level->bytes /= (size_t)((sharers + level->instances - 1) / level->instances);
}

ferry_status load_topology(hwloc_topology_t *topology)
{
    *topology = NULL;
    hwloc_topology_t found;
    if (hwloc_topology_init(&found))
        return out_of_host_memory();
    if (!hwloc_topology_load(found)) {
        *topology = found;
        return FERRY_OK;
    }
    ferry_status status =
        ferry_fail(FERRY_ERROR_DEVICE, "hwloc cannot inspect this machine: %s", strerror(errno));
    hwloc_topology_destroy(found);
    return status;
}

ferry_status inspect_machine(machine *host)
{
    *host = (machine){.memory_bytes = ferry_host_memory_bytes(1)};
    hwloc_topology_t topology;
    FERRY_TRY(load_topology(&topology));
    read_topology(topology, host);
    hwloc_topology_destroy(topology);
    return FERRY_OK;
}
