#include "backends/cpu/memory_limits.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

bool ferry_find_line(const char *path, const char *label, char *rest, size_t room)
{
    char text[4 * PATH_MAX];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    const char *found = strstr(text, label);
    if (found)
        found += strlen(label);
    return found && snprintf(rest, room, "%.*s", (int)strcspn(found, "\n"), found) > 0;
}

static size_t cap_by_file(size_t bytes, const char *path, const char *label, size_t unit)
{
    char text[32];
    size_t limit = ferry_find_line(path, label, text, sizeof text) ? strtoull(text, NULL, 10) : 0;
    return limit > 0 && limit < bytes / unit ? limit * unit : bytes;
}

/* Slurm sets its limit on the job's group, above the one that the process is in. */
static size_t cap_by_cgroups(size_t bytes, const char *label, const char *mount, const char *file)
{
    char group[PATH_MAX] = "/", path[PATH_MAX + 64];
    ferry_find_line("/proc/self/cgroup", label, group, sizeof group);
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", mount, group, file);
        bytes = cap_by_file(bytes, path, "", 1);
    }
    return bytes;
}

size_t ferry_cpu_memory_bytes(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    bytes = cap_by_cgroups(bytes, "0::", "/sys/fs/cgroup", "memory.max");
    return cap_by_cgroups(bytes, ":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes");
}

size_t ferry_host_memory_bytes(int processes)
{
    size_t bytes = cap_by_file(ferry_cpu_memory_bytes(), "/proc/meminfo", "MemAvailable:", 1024);
    bytes /= processes > 1 ? (size_t)processes : 1;
    struct rlimit address_space;
    bool is_limited = getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur < bytes;
    return is_limited ? address_space.rlim_cur : bytes;
}
