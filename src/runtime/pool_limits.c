#include "runtime/pool_limits.h"

#include <string.h>

/* A node often runs a process on every core, and each has its pool. */
enum { MOST_HOST_BYTES = 256 << 20, HOST_SHARE = 32, GPU_SHARE = 16, MOST_DIGITS = 9 };

/* Each is present only where its library is. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak, visibility("default"))) void __sanitizer_print_stack_trace(void);
__attribute__((weak, visibility("default"))) int PMPI_Initialized(int *flag);
// NOLINTEND(bugprone-reserved-identifier)

/* These catch a use after free, but only of memory that they see freed. */
static bool has_memory_checker(void)
{
    const char *preloaded = getenv("LD_PRELOAD");
    return __sanitizer_print_stack_trace || getenv("NV_SANITIZER_INJECTION_PORT_BASE") ||
           (preloaded && strstr(preloaded, "vgpreload"));
}

static size_t default_limit(const ferry_device *device)
{
    if (has_memory_checker() || strstr(device->model, "Oclgrind"))
        return 0;
    if (device->device_class == FERRY_GPU)
        return device->memory_bytes / GPU_SHARE;
    const size_t share = device->memory_bytes / HOST_SHARE;
    return share < MOST_HOST_BYTES ? share : MOST_HOST_BYTES;
}

ferry_status ferry_find_pool_limit(const device_record *device, size_t *bytes)
{
    const char *given = secure_getenv("FERRY_POOL_MIB");
    const size_t digits = given ? strspn(given, "0123456789") : 0;
    if (given && (given[digits] || digits > MOST_DIGITS))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "FERRY_POOL_MIB is \"%.40s\", not a whole number of up to %d digits",
                          given, MOST_DIGITS);
    *bytes = device->abilities.pool == NO_POOL ? 0
             : digits                          ? (size_t)strtoul(given, NULL, 10) << 20
                                               : default_limit(&device->found.traits);
    return FERRY_OK;
}

bool ferry_has_mpi(void)
{
    return PMPI_Initialized;
}
