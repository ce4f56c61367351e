/* The host's memory limit, from files that stand in for those of /proc and /sys. */
#include "support/cases.h"

#include <ferry/device.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>

typedef struct {
    const char *path, *text;
} system_file;

static const system_file *files;

// NOLINTBEGIN(bugprone-reserved-identifier)
int __wrap_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, ...)
// NOLINTEND(bugprone-reserved-identifier)
{
    for (const system_file *file = files; file && file->path; file++)
        if (strcmp(file->path, path) == 0)
            return openat(AT_FDCWD, write_temporary_text("file", file->text), flags);
    errno = ENOENT;
    return -1;
}

static size_t limit_with(const system_file *given, int processes)
{
    files = given;
    return ferry_host_memory_bytes(processes);
}

TEST(a_slurm_job_limits_the_groups_inside_it)
{
    static const system_file version_2[] = {
        {"/proc/self/cgroup", "0::/slurm/job_7/step_0\n"},
        {"/sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n"},
        {"/sys/fs/cgroup/slurm/job_7/memory.max", "3000000\n"},
        {"/sys/fs/cgroup/slurm/memory.max", "9000000\n"},
        {0}};
    static const system_file version_1[] = {
        {"/proc/self/cgroup", "5:cpuset:/other\n4:memory:/job_7/step_0\n0::/\n"},
        {"/sys/fs/cgroup/memory/job_7/step_0/memory.limit_in_bytes", "9223372036854771712\n"},
        {"/sys/fs/cgroup/memory/job_7/memory.limit_in_bytes", "2000000\n"},
        {0}};
    assert_int_equal(limit_with(version_2, 1), 3000000);
    assert_int_equal(limit_with(version_2, 3), 1000000);
    assert_int_equal(limit_with(version_1, 1), 2000000);
}

TEST(memory_that_others_hold_does_not_count)
{
    static const system_file busy[] = {
        {"/proc/meminfo", "MemTotal: 9000 kB\nMemFree: 1000 kB\nMemAvailable:    2000 kB\n"},
        {"/sys/fs/cgroup/memory.max", "3000000\n"},
        {0}};
    assert_int_equal(limit_with(busy, 1), 2000 * 1024);
}

int main(void)
{
    return run_cases(NULL);
}
