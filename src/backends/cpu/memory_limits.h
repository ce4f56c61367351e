/* The limits that Linux sets on the host's memory. Nothing here allocates, so that a lack of memory
 * cannot change what a device seems to be. */
#ifndef FERRY_BACKENDS_CPU_MEMORY_LIMITS_H
#define FERRY_BACKENDS_CPU_MEMORY_LIMITS_H

#include <ferry/device.h>

/* The rest of the line in which `label` first stands, near the file's start. */
bool ferry_find_line(const char *path, const char *label, char *rest, size_t room);

/* What is installed, or the lowest limit of the process's cgroup and those above it. */
size_t ferry_cpu_memory_bytes(void);

#endif
