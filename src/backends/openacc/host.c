/* openacc without offloading. gcc runs a region's gangs in turn on the calling thread, and the
 * device's memory is the host's. */
#include "backends/cpu/cpu.h"
#include "backends/openacc/region.h"

#include <stdio.h>

/* More than one, so that a launch is cut and joined as it is on a GPU. */
enum { GANGS = 4 };

extern const ferry_backend ferry_openacc_backend;

static ferry_status probe(void)
{
    static char model[192];
    ferry_backend_device device = {.traits.driver = OPENACC_DRIVER, .blocks_per_unit = GANGS};
    FERRY_TRY(ferry_describe_host(&device.traits));
    snprintf(model, sizeof model, "host fallback on %s", device.traits.model);
    device.traits.model = model;
    device.traits.target = ferry_cpu_target(FERRY_BASELINE_);
    device.traits.compute_units = 1;
    return ferry_add_able_device(&ferry_openacc_backend, &device,
                                 (device_abilities){.pool = POOL_AFTER_A_WAIT});
}

static void run_gang(ferry_entry_ *entry, const ferry_packet_ *packet, int gang)
{
    ferry_task_ task = {.work = &packet->work,
                        .block = gang,
                        .scratch = packet->host_scratch,
                        .partials = packet->partials,
                        .failure = packet->failure};
    ferry_cpu_run_task(entry, &task);
}

static ferry_status launch_region(void *stream, const ferry_launch *launch)
{
    ferry_entry_ *entry;
    FERRY_TRY(ferry_openacc_entry(launch->kernel, FERRY_OPENACC_ON_HOST_, &entry));
    FERRY_TRY(ferry_cpu_prepare(stream, launch, 1));
    ferry_packet_ *packet = malloc(ferry_openacc_packet_bytes(launch->kernel));
    if (!packet)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for its arguments");
    ferry_task_ first = ferry_cpu_task(stream, launch, 0);
    ferry_region_ region = ferry_openacc_pack(launch, first.failure, packet);
    packet->run_on_host = run_gang;
    packet->host_scratch = first.scratch;
    entry(&region.task);
    free(packet);
    return FERRY_OK;
}

const ferry_backend ferry_openacc_backend = {
    .name = "openacc",
    .preference = OPENACC_PREFERENCE,
    .probe = probe,
    .launch = launch_region,
    .copy = ferry_cpu_copy,
    FERRY_CPU_TABLE_ENTRIES,
};
