/* Finds AMD's HIP runtime and its devices. */
#include "backends/gpu/gpu.h"
#include "backends/hip/api.h"
#include "backends/hip/hiprtc.h"
#include "backends/hip/rocm.h"
#include "backends/loader/clang_clash.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

extern const ferry_backend ferry_hip_backend;

typedef struct {
    gpu_device gpu;
    gpu_target target;
    hip_properties properties;
} hip_device;

/* Not every ROCm 5 takes a module's function for a graph's node. */
enum { FIRST_ROCM_WITH_GRAPHS = 6 };

static hip_calls hip;
static int release; /* ROCm's major version */

/* HIP has a current device where CUDA has a stack of contexts. Ferry's calls do not nest. */
static _Thread_local int callers_device, own_device;

static int enter_device(void *context)
{
    own_device = ((const gpu_device *)context)->ordinal;
    int error = hip.get_device(&callers_device);
    return error ? error : hip.set_device(own_device);
}

static int leave_device(void **context)
{
    *context = NULL;
    return callers_device == own_device ? 0 : hip.set_device(callers_device);
}

static int create_context(gpu_device *device)
{
    void *left;
    int error = enter_device(device);
    if (error)
        return error;
    leave_device(&left);
    device->context = device;
    return 0;
}

static bool is_device_memory(const void *address, int ordinal)
{
    hip_pointer pointer = {0};
    if (hip.describe_pointer(&pointer, address) != 0) {
        /* ROCm 5 calls the host's memory an error, which the program's own HIP code must not see.
         */
        hip.take_error();
        return false;
    }
    return pointer.memoryType == (release == 5 ? ROCM_5_DEVICE_MEMORY : ROCM_6_DEVICE_MEMORY) &&
           pointer.device == ordinal;
}

/* ROCm 7 keeps an error until it is taken. The program's own HIP code must not find one of Ferry's,
 * such as a lack of memory that the pool went on to mend. */
static const char *take_error_text(int error)
{
    hip.take_error();
    return hip.error_text(error);
}

static int copy(void *to, const void *from, size_t bytes, void *stream)
{
    return hip.copy(to, from, bytes, hipMemcpyDefault, stream);
}

static int launch_kernel(const gpu_launch *launch, void *stream)
{
    return hip.launch(launch->function, launch->blocks, 1, 1, launch->lanes, 1, 1,
                      launch->scratch_bytes, stream, launch->arguments, NULL);
}

static hip_node node_for(const gpu_launch *launch)
{
    return (hip_node){.blockDim = {launch->lanes, 1, 1},
                      .func = launch->function,
                      .gridDim = {launch->blocks, 1, 1},
                      .kernelParams = launch->arguments,
                      .sharedMemBytes = launch->scratch_bytes};
}

static int add_node(void **node, void *graph, void *after, const gpu_launch *launch)
{
    const hip_node kernel = node_for(launch);
    return hip.add_node(node, graph, after ? &after : NULL, after != NULL, &kernel);
}

static int set_node(void *instance, void *node, const gpu_launch *launch)
{
    const hip_node kernel = node_for(launch);
    return hip.set_node(instance, node, &kernel);
}

static gpu_driver driver = {.vendor = "HIP",
                            .error_text = take_error_text,
                            .is_device_memory = is_device_memory,
                            .push_context = enter_device,
                            .pop_context = leave_device,
                            .launch = launch_kernel,
                            .add_node = add_node,
                            .set_node = set_node,
                            .copy = copy};

static const ferry_symbol symbols[] = {FERRY_HIP_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};
static const ferry_symbol later_symbols[] = {
    FERRY_HIP_FUNCTIONS(FERRY_SYMBOL) FERRY_LATER_HIP_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};

static ferry_status inspect(int ordinal, hip_device *state)
{
    hip_properties *found = &state->properties;
    FERRY_TRY(ferry_gpu_check(&driver, hip.properties(found, ordinal), "inspect a device"));
    state->gpu =
        (gpu_device){&driver, ordinal, (int)found->sharedMemPerBlock, create_context, NULL, false};
    /* Features follow the processor, as in "gfx90a:sramecc+:xnack-". */
    found->gcnArchName[strcspn(found->gcnArchName, ":")] = '\0';
    ferry_hiprtc_target(found->gcnArchName, &state->target);
    return FERRY_OK;
}

static ferry_status add_device(hip_device *state, const char *driver_version)
{
    const hip_properties *found = &state->properties;
    const char *architecture = state->target.architecture;
    ferry_backend_device device = {
        .traits = {.model = *found->name ? found->name : architecture,
                   .driver = driver_version,
                   .target = architecture,
                   .device_class = FERRY_GPU,
                   .compute_units = found->multiProcessorCount,
                   .group_width = ferry_hip_wavefront(architecture),
                   .max_team_size = found->maxThreadsPerBlock,
                   .max_scratch_bytes = found->sharedMemPerBlock - GPU_EXCHANGE_ALLOWANCE_BYTES,
                   .memory_bytes = found->totalGlobalMem,
                   .max_allocation_bytes = found->totalGlobalMem,
                   .memory_clock_khz = found->memoryClockRate,
                   .memory_bus_bits = found->memoryBusWidth,
                   .cache_bytes = (size_t)found->l2CacheSize,
                   .has_pinned_memory = found->canMapHostMemory,
                   /* Otherwise the host may not touch any while a kernel runs. */
                   .has_managed_memory = found->managedMemory && found->concurrentManagedAccess},
        .state = state,
        .blocks_per_unit = GPU_REDUCING_BLOCKS_PER_UNIT,
        .target = {architecture, state->target.options, NULL},
        .crowded_options = state->target.large_team_options};
    if (ferry_require_code_for(&ferry_hiprtc, &device.target) != FERRY_OK)
        return ferry_pass_over_device(&ferry_hip_backend, device.traits.model);
    device_abilities abilities = {
        .graphs = release >= FIRST_ROCM_WITH_GRAPHS ? &ferry_gpu_graphs : NULL,
        .pool = POOL_IN_QUEUE_ORDER,
        .draws_tickets = true,
        .adds_need_device_memory = ferry_hip_adds_need_device_memory(architecture)};
    if (hip.device_uuid && hip.device_uuid(&abilities.uuid, state->gpu.ordinal) != 0)
        hip.take_error();
    return ferry_add_able_device(&ferry_hip_backend, &device, abilities);
}

static ferry_status add_devices(int count, const char *driver_version)
{
    static hip_device devices[GPU_MAX_DEVICES];
    for (int ordinal = 0; ordinal < count; ordinal++) {
        FERRY_TRY(inspect(ordinal, &devices[ordinal]));
        FERRY_TRY(add_device(&devices[ordinal], driver_version));
    }
    return FERRY_OK;
}

static ferry_status load_runtime(void)
{
    int chosen = ferry_chosen_rocm();
    for (release = NEWEST_ROCM; release >= OLDEST_ROCM; release--) {
        if (chosen && release != chosen)
            continue;
        ferry_status status =
            ferry_load_rocm_library("HIP", "amdhip64", release,
                                    release >= FIRST_ROCM_WITH_GRAPHS ? later_symbols : symbols);
        if (status == FERRY_OK || ferry_chosen_rocm())
            return status;
    }
    return ferry_fail(FERRY_ERROR_NO_DEVICE,
                      "the HIP runtime of " KNOWN_ROCMS " (libamdhip64.so) was not found: "
                      "install it, and name it in ROCM_PATH");
}

static ferry_status probe(void)
{
    static char driver_version[32];
    int version = 0, count = 0;
    FERRY_TRY(load_runtime());
    /* The runtime loads comgr when it finds a card. */
    rocm_origin origin = ferry_rocm_origin(&hip.device_count);
    if (access("/dev/kfd", F_OK) == 0)
        FERRY_TRY(ferry_allow_comgr(origin.folder));
    int error = hip.device_count(&count);
    if (error == hipErrorNoDevice || (error == 0 && count <= 0))
        return ferry_fail(FERRY_ERROR_NO_DEVICE,
                          "ROCm %d reports no AMD GPU; using one takes access to /dev/kfd",
                          release);
    FERRY_TRY(ferry_gpu_check(&driver, error, "count its devices"));
    FERRY_TRY(ferry_gpu_check(&driver, hip.version(&version), "tell its version"));
    snprintf(driver_version, sizeof driver_version, "HIP %d.%d", version / 10000000,
             version / 100000 % 100);
    return add_devices(count < GPU_MAX_DEVICES ? count : GPU_MAX_DEVICES, driver_version);
}

const ferry_backend ferry_hip_backend = {
    .name = "hip",
    .preference = 2,
    .compiler = &ferry_hiprtc,
    .probe = probe,
    FERRY_GPU_TABLE_ENTRIES,
};
