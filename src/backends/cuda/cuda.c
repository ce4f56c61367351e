/* Finds NVIDIA's driver and its devices. */
#include "backends/cuda/api.h"
#include "backends/cuda/nvrtc.h"
#include "backends/gpu/gpu.h"
#include "backends/loader/library.h"

#include <stdio.h>

extern const ferry_backend ferry_cuda_backend;

typedef struct {
    gpu_device gpu;
    gpu_target target;
    char model[256];
} cuda_device;

static cuda_calls cuda;

static const char *error_text(int error)
{
    const char *text;
    return cuda.error_text(error, &text) == 0 ? text : "unknown error";
}

static bool is_device_memory(const void *address, int ordinal)
{
    int type = 0, owner = -1;
    int attributes[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    void *values[] = {&type, &owner};
    return cuda.pointer_attributes(2, attributes, values, address) == 0 &&
           type == CU_MEMORYTYPE_DEVICE && owner == ordinal;
}

static gpu_driver driver = {
    .vendor = "CUDA", .error_text = error_text, .is_device_memory = is_device_memory};

static const ferry_symbol symbols[] = {FERRY_CUDA_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};

/* The primary context is the one that CUDA's runtime and libraries use too. */
static int create_context(gpu_device *device)
{
    return cuda.retain_context(&device->context, device->ordinal);
}

static int attribute(int ordinal, int which)
{
    int value = 0;
    cuda.device_attribute(&value, which, ordinal);
    return value;
}

static ferry_status add_device(int ordinal, const char *driver_version)
{
    size_t memory = 0;
    FERRY_TRY(ferry_gpu_check(&driver, cuda.device_memory(&memory, ordinal), "inspect a device"));
    cuda_device *state = calloc(1, sizeof *state);
    if (!state)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to list a device");
    state->gpu = (gpu_device){
        &driver, ordinal, attribute(ordinal, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
        create_context, NULL};
    cuda.device_name(state->model, sizeof state->model, ordinal);
    char architecture[32];
    snprintf(architecture, sizeof architecture, "sm_%d%d",
             attribute(ordinal, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
             attribute(ordinal, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
    ferry_nvrtc_target(architecture, &state->target);

    ferry_backend_device device = {
        .traits = {.model = state->model,
                   .driver = driver_version,
                   .target = state->target.architecture,
                   .device_class = FERRY_GPU,
                   .compute_units = attribute(ordinal, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                   .group_width = attribute(ordinal, CU_DEVICE_ATTRIBUTE_WARP_SIZE),
                   .max_team_size = attribute(ordinal, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                   .max_scratch_bytes =
                       (size_t)(state->gpu.block_scratch_bytes - GPU_EXCHANGE_ALLOWANCE_BYTES),
                   .memory_bytes = memory,
                   .max_allocation_bytes = memory,
                   .memory_clock_khz = attribute(ordinal, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE),
                   .memory_bus_bits =
                       attribute(ordinal, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH),
                   .cache_bytes = (size_t)attribute(ordinal, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
                   .has_pinned_memory = attribute(ordinal, CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY),
                   .has_managed_memory = attribute(ordinal, CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY)},
        .state = state,
        .blocks_per_unit = GPU_REDUCING_BLOCKS_PER_UNIT,
        .target = {state->target.architecture, state->target.options, NULL},
        .crowded_options = state->target.crowded_options};
    ferry_status status = ferry_add_device(&ferry_cuda_backend, &device);
    if (status != FERRY_OK)
        free(state);
    return status;
}

static ferry_status probe(void)
{
    static char driver_version[32];
    const char *files[] = {"libcuda.so.1", NULL}, *compiler;
    int version = 0, count = 0;
    FERRY_TRY(ferry_load_library("NVIDIA's driver", files, symbols));
    FERRY_TRY(ferry_gpu_check(&driver, cuda.initialise(0), "start"));
    FERRY_TRY(ferry_gpu_check(&driver, cuda.version(&version), "tell its version"));
    FERRY_TRY(ferry_gpu_check(&driver, cuda.device_count(&count), "count its devices"));
    if (count == 0)
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "NVIDIA's driver reports no device");
    snprintf(driver_version, sizeof driver_version, "CUDA %d.%d", version / 1000,
             version % 1000 / 10);
    ferry_nvrtc_limit_major(version / 1000);
    /* Whoever names a cache may have filled it on a machine that has the compiler. */
    if (!getenv("FERRY_CACHE_DIR"))
        FERRY_TRY(ferry_nvrtc.version(NULL, &compiler));
    for (int ordinal = 0; ordinal < count; ordinal++)
        FERRY_TRY(add_device(ordinal, driver_version));
    return FERRY_OK;
}

const ferry_backend ferry_cuda_backend = {
    .name = "cuda",
    .preference = 2,
    .compiler = &ferry_nvrtc,
    .probe = probe,
    FERRY_GPU_TABLE_ENTRIES,
};
