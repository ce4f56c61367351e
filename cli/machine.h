/* Facts about the host. */
#ifndef CLI_MACHINE_H
#define CLI_MACHINE_H

#include <ferry/status.h>

typedef struct {
    int cores, numa_nodes;
    int last_cache_count; /* 0 if unknown */
    size_t last_cache_bytes;
    size_t memory_bytes; /* what this process may still take */
} machine;

ferry_status inspect_machine(machine *host);

const char *version_text(void);

static inline ferry_status out_of_host_memory(void)
{
    ferry_fail(FERRY_ERROR_MEMORY, "the host is out of memory");
    return FERRY_ERROR_MEMORY;
}

#endif
