/* Describes the host's processor and memory. */
#include "backends/cpu/cpu.h"
#include "backends/cpu/memory_limits.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SCRATCH_BYTES = 16 << 20 };

/* Set by the first probe that describes the host. Probes run one at a time. */
static struct {
    bool is_known;
    int pass;
    char model[128];
} host = {false, FERRY_BASELINE_, "CPU"};

#ifdef __x86_64__
static const char *const pass_names[] = {"sse2", "avx2", "avx512"};

/* The same features that ferry-cc switches on. */
static int best_pass(void)
{
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
        return FERRY_BASELINE_;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512cd") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512vl"))
        return FERRY_AVX2_;
    return FERRY_AVX512_;
}
#else
static const char *const pass_names[] = {"baseline"};

static int best_pass(void)
{
    return FERRY_BASELINE_;
}
#endif

static ferry_status choose_pass(int *pass)
{
    const char *cap = getenv("FERRY_ISA");
    *pass = best_pass();
    if (!cap || !*cap)
        return FERRY_OK;
    for (int i = 0; i < (int)(sizeof pass_names / sizeof *pass_names); i++) {
        if (strcasecmp(cap, pass_names[i]) == 0) {
            *pass = i < *pass ? i : *pass;
            return FERRY_OK;
        }
    }
    return ferry_fail(
        FERRY_ERROR_ARGUMENT,
        "FERRY_ISA is \"%s\", but on x86 it must be sse2, avx2 or avx512, and elsewhere baseline",
        cap);
}

/* glibc knows the sizes only on x86. */
static size_t cache_bytes(void)
{
#ifdef _SC_LEVEL3_CACHE_SIZE
    const long level2 = sysconf(_SC_LEVEL2_CACHE_SIZE), level3 = sysconf(_SC_LEVEL3_CACHE_SIZE);
    if (level2 > 0 || level3 > 0)
        return (size_t)(level3 > 0 ? level3 : level2);
#endif
    size_t largest = 0;
    for (int index = 0;; index++) {
        char path[80], kibibytes[32];
        snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu0/cache/index%d/size", index);
        if (!ferry_find_line(path, "", kibibytes, sizeof kibibytes))
            return largest;
        const size_t bytes = strtoull(kibibytes, NULL, 10) << 10;
        largest = bytes > largest ? bytes : largest;
    }
}

/* Arm's processors have numbers in place of a name. Tuned values are stored under either. */
static void read_model(void)
{
    static const char file[] = "/proc/cpuinfo";
    char maker[16], part[16];
    if (!ferry_find_line(file, "model name\t: ", host.model, sizeof host.model) &&
        ferry_find_line(file, "CPU implementer\t: ", maker, sizeof maker) &&
        ferry_find_line(file, "CPU part\t: ", part, sizeof part))
        snprintf(host.model, sizeof host.model, "Arm CPU, part %s of implementer %s", part, maker);
}

static int usable_cpus(void)
{
    cpu_set_t mask;
    return sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask)
                                                         : (int)sysconf(_SC_NPROCESSORS_ONLN);
}

ferry_status ferry_describe_host(ferry_device *traits)
{
    if (!host.is_known) {
        FERRY_TRY(choose_pass(&host.pass));
        read_model();
        host.is_known = true;
    }
    size_t memory = ferry_cpu_memory_bytes();
    *traits = (ferry_device){.model = host.model,
                             .driver = traits->driver,
                             .target = pass_names[host.pass],
                             .device_class = FERRY_CPU,
                             .compute_units = usable_cpus(),
                             .group_width = 1,
                             .max_team_size = FERRY_MAX_TEAM_SIZE_,
                             .max_scratch_bytes = MAX_SCRATCH_BYTES,
                             .memory_bytes = memory,
                             .max_allocation_bytes = memory,
                             .cache_bytes = cache_bytes(),
                             .uses_host_memory = true,
                             .has_pinned_memory = true,
                             .has_managed_memory = true};
    return FERRY_OK;
}

ferry_status ferry_cpu_add_device(const ferry_backend *backend, const char *driver, int threads,
                                  const graph_calls *graphs)
{
    ferry_backend_device device = {.traits.driver = driver};
    FERRY_TRY(ferry_describe_host(&device.traits));
    device.traits.compute_units = threads;
    return ferry_add_able_device(backend, &device,
                                 (device_abilities){.graphs = graphs, .pool = POOL_AFTER_A_WAIT});
}

int ferry_cpu_pass(void)
{
    return host.pass;
}

const char *ferry_cpu_target(int pass)
{
    return pass_names[pass];
}
