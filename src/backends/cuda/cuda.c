/* Finds NVIDIA's driver and its devices. */
#include "backends/cuda/nvrtc.h"
#include "backends/gpu/gpu.h"
#include "backends/loader/library.h"

#include <stdio.h>

enum {
    DEVICE_MAX_LANES = 1,
    DEVICE_WARP_SIZE = 10,
    DEVICE_MULTIPROCESSORS = 16,
    DEVICE_MAPS_HOST_MEMORY = 19,
    DEVICE_MEMORY_CLOCK_KHZ = 36,
    DEVICE_MEMORY_BUS_BITS = 37,
    DEVICE_L2_BYTES = 38,
    DEVICE_CAPABILITY_MAJOR = 75,
    DEVICE_CAPABILITY_MINOR = 76,
    DEVICE_MANAGED_MEMORY = 83,
    DEVICE_MAX_BLOCK_SCRATCH = 97,
    POINTER_MEMORY_TYPE = 2,
    POINTER_DEVICE_ORDINAL = 9,
    MEMORY_TYPE_DEVICE = 2
};

/* Left for a kernel's reductions, scans and broadcasts. */
enum { EXCHANGE_ALLOWANCE_BYTES = 16 << 10 };

/* Enough for several waves of blocks, so that a reduction's last wave is short. */
enum { REDUCING_BLOCKS_PER_UNIT = 16 };

extern const ferry_backend ferry_cuda_backend;

typedef struct {
    gpu_device gpu;
    char model[256], architecture[16], options[160], crowded_options[192];
} cuda_device;

static struct {
    int (*initialise)(unsigned flags);
    int (*version)(int *version);
    int (*error_text)(int error, const char **text);
    int (*device_count)(int *count);
    int (*device_name)(char *name, int room, int device);
    int (*device_attribute)(int *value, int attribute, int device);
    int (*device_memory)(size_t *bytes, int device);
    int (*retain_context)(void **context, int device);
    int (*pointer_attributes)(unsigned count, int *attributes, void **values, const void *address);
} cuda;

static const char *error_text(int error)
{
    const char *text;
    return cuda.error_text(error, &text) == 0 ? text : "unknown error";
}

static bool is_device_memory(const void *address, int ordinal)
{
    int type = 0, owner = -1;
    int attributes[] = {POINTER_MEMORY_TYPE, POINTER_DEVICE_ORDINAL};
    void *values[] = {&type, &owner};
    return cuda.pointer_attributes(2, attributes, values, address) == 0 &&
           type == MEMORY_TYPE_DEVICE && owner == ordinal;
}

static gpu_driver driver = {
    .vendor = "CUDA", .error_text = error_text, .is_device_memory = is_device_memory};

static const ferry_symbol symbols[] = {
    {"cuInit", &cuda.initialise},
    {"cuDriverGetVersion", &cuda.version},
    {"cuGetErrorString", &cuda.error_text},
    {"cuDeviceGetCount", &cuda.device_count},
    {"cuDeviceGetName", &cuda.device_name},
    {"cuDeviceGetAttribute", &cuda.device_attribute},
    {"cuDeviceTotalMem_v2", &cuda.device_memory},
    {"cuDevicePrimaryCtxRetain", &cuda.retain_context},
    {"cuPointerGetAttributes", &cuda.pointer_attributes},
    {"cuCtxPushCurrent_v2", &driver.push_context},
    {"cuCtxPopCurrent_v2", &driver.pop_context},
    {"cuMemAlloc_v2", &driver.allocate},
    {"cuMemAllocManaged", &driver.allocate_managed},
    {"cuMemFree_v2", &driver.release},
    {"cuMemHostAlloc", &driver.allocate_host},
    {"cuMemFreeHost", &driver.release_host},
    {"cuMemcpyAsync", &driver.copy},
    {"cuStreamCreate", &driver.create_stream},
    {"cuStreamDestroy_v2", &driver.destroy_stream},
    {"cuStreamSynchronize", &driver.wait_stream},
    {"cuStreamWaitEvent", &driver.stream_after},
    {"cuEventCreate", &driver.create_event},
    {"cuEventDestroy_v2", &driver.destroy_event},
    {"cuEventRecord", &driver.record_event},
    {"cuEventSynchronize", &driver.wait_event},
    {"cuEventElapsedTime", &driver.milliseconds_between},
    {"cuModuleLoadData", &driver.load_module},
    {"cuModuleGetFunction", &driver.find_function},
    {"cuFuncGetAttribute", &driver.get_function_attribute},
    {"cuFuncSetAttribute", &driver.set_function_attribute},
    {"cuLaunchKernel", &driver.launch},
    {NULL, NULL},
};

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
    state->gpu = (gpu_device){&driver, ordinal, attribute(ordinal, DEVICE_MAX_BLOCK_SCRATCH),
                              create_context, NULL};
    cuda.device_name(state->model, sizeof state->model, ordinal);
    snprintf(state->architecture, sizeof state->architecture, "sm_%d%d",
             attribute(ordinal, DEVICE_CAPABILITY_MAJOR),
             attribute(ordinal, DEVICE_CAPABILITY_MINOR));
    snprintf(state->options, sizeof state->options, FERRY_NVRTC_OPTIONS("%s"), state->architecture);
    snprintf(state->crowded_options, sizeof state->crowded_options, "%s --maxrregcount=64",
             state->options);

    ferry_backend_device device = {
        .public = {.model = state->model,
                   .driver = driver_version,
                   .target = state->architecture,
                   .device_class = FERRY_GPU,
                   .compute_units = attribute(ordinal, DEVICE_MULTIPROCESSORS),
                   .group_width = attribute(ordinal, DEVICE_WARP_SIZE),
                   .max_team_size = attribute(ordinal, DEVICE_MAX_LANES),
                   .max_scratch_bytes =
                       (size_t)(state->gpu.block_scratch_bytes - EXCHANGE_ALLOWANCE_BYTES),
                   .memory_bytes = memory,
                   .max_allocation_bytes = memory,
                   .memory_clock_khz = attribute(ordinal, DEVICE_MEMORY_CLOCK_KHZ),
                   .memory_bus_bits = attribute(ordinal, DEVICE_MEMORY_BUS_BITS),
                   .cache_bytes = (size_t)attribute(ordinal, DEVICE_L2_BYTES),
                   .has_pinned_memory = attribute(ordinal, DEVICE_MAPS_HOST_MEMORY),
                   .has_managed_memory = attribute(ordinal, DEVICE_MANAGED_MEMORY)},
        .state = state,
        .blocks_per_unit = REDUCING_BLOCKS_PER_UNIT,
        .target = {state->architecture, state->options, NULL},
        .crowded_options = state->crowded_options};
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
