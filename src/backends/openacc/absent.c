/* The openacc backend of a build without FERRY_OPENACC. */
#include "backends/cpu/cpu.h"

static ferry_status probe(void)
{
    return ferry_fail(FERRY_ERROR_NO_DEVICE,
                      "Ferry was built without it: build with gcc and CMake's "
                      "-DFERRY_OPENACC=nvptx for NVIDIA's GPUs, or =host");
}

static ferry_status never_launch(void *stream, const ferry_launch *launch)
{
    (void)stream, (void)launch;
    return probe();
}

/* A table must be complete, although without a device only the probe is called. */
const ferry_backend ferry_openacc_backend = {
    .name = "openacc",
    .probe = probe,
    .launch = never_launch,
    .copy = ferry_cpu_copy,
    FERRY_CPU_TABLE_ENTRIES,
};
