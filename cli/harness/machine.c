#include "machine.h"

#include <errno.h>
#include <hwloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define TEXT_OF(number) #number
#define VERSION_OF(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char compiler_name[] = COMPILER_NAME, compiler_version[] = COMPILER_VERSION;

const char *version_text(void)
{
    return VERSION_OF(FERRY_VERSION_MAJOR, FERRY_VERSION_MINOR, FERRY_VERSION_PATCH);
}

/* Lowers `bytes` to the number that follows `label` in a file, if there is one. */
static void apply_limit(size_t *bytes, const char *path, const char *label, size_t unit)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    for (char line[128]; fgets(line, sizeof line, file);) {
        if (strncmp(line, label, strlen(label)) != 0)
            continue;
        size_t limit = strtoull(line + strlen(label), NULL, 10);
        if (limit && limit < *bytes / unit)
            *bytes = limit * unit;
    }
    fclose(file);
}

/* Linux grants more than it has and kills the process later, so malloc is no guide. */
static size_t available_memory(int sharers)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    apply_limit(&bytes, "/proc/meminfo", "MemAvailable:", 1024);
    apply_limit(&bytes, "/sys/fs/cgroup/memory.max", "", 1);
    bytes /= (size_t)sharers;
    struct rlimit address_space;
    if (!getrlimit(RLIMIT_AS, &address_space) && address_space.rlim_cur < bytes)
        bytes = address_space.rlim_cur;
    return bytes;
}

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
    host->memory_bytes = available_memory(sharers);
    for (cache_level *level = host->caches; level < host->caches + host->cache_levels; level++)
        level->bytes /= (size_t)((sharers + level->instances - 1) / level->instances);
}

ferry_status inspect_machine(machine *host)
{
    *host = (machine){.memory_bytes = available_memory(1)};
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology))
        return out_of_host_memory();
    ferry_status status = FERRY_OK;
    if (hwloc_topology_load(topology))
        status = ferry_fail(FERRY_ERROR_DEVICE, "hwloc cannot inspect this machine: %s",
                            strerror(errno));
    else
        read_topology(topology, host);
    hwloc_topology_destroy(topology);
    return status;
}
