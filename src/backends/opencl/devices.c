/* Finds the devices of every installed OpenCL driver. */
#include "backends/opencl/opencl.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PLATFORMS = 16, MAX_PLATFORM_DEVICES = 64, BLOCKS_PER_UNIT = 16 };

/* The small one holds a value from each warp, and the large one a double from each lane. */
enum { SMALL_EXCHANGE_BYTES = 4096, LARGE_EXCHANGE_BYTES = 8 * FERRY_MAX_TEAM_SIZE_ + 128 };

/* NVIDIA's driver keeps a few bytes of local memory for itself. */
enum { NVIDIA_RESERVED_LOCAL_BYTES = 256 };

/* Little-endian, so that one variable serves answers of 4 and 8 bytes. */
static uint64_t number(void *device, uint32_t what)
{
    uint64_t value = 0;
    return ferry_cl.GetDeviceInfo(device, what, sizeof value, &value, NULL) == 0 ? value : 0;
}

static bool has_extension(void *device, const char *name)
{
    char all[16384] = "";
    ferry_cl.GetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof all, all, NULL);
    return strstr(all, name);
}

static void write_names(opencl_device *state, void *platform)
{
    char platform_name[100] = "", platform_version[256] = "", driver_version[100] = "",
         device_version[256] = "";
    ferry_cl.GetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
    ferry_cl.GetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof platform_version,
                             platform_version, NULL);
    ferry_cl.GetDeviceInfo(state->id, CL_DRIVER_VERSION, sizeof driver_version, driver_version,
                           NULL);
    ferry_cl.GetDeviceInfo(state->id, CL_DEVICE_VERSION, sizeof device_version, device_version,
                           NULL);
    ferry_cl.GetDeviceInfo(state->id, CL_DEVICE_NAME, sizeof state->model, state->model, NULL);
    state->is_pocl = strstr(platform_name, "Portable Computing Language");
    snprintf(state->driver, sizeof state->driver, "%s %s", platform_name, driver_version);
    snprintf(state->identity, sizeof state->identity, "%.255s|%s|%.200s|%s", state->model,
             device_version, state->driver, platform_version);
}

static void write_options(opencl_device *state, bool is_gpu, bool takes_ptx)
{
    uint64_t native_floats = number(state->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    int vector_bytes = is_gpu || native_floats < 8 ? 16 : native_floats < 16 ? 32 : 64;
    bool can_round =
        number(state->id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    snprintf(state->options, sizeof state->options,
             "-cl-std=CL1.2 -w -DFERRY_VECTOR_BYTES=%d -DFERRY_EXCHANGE_BYTES_=%zu%s%s%s",
             vector_bytes, state->exchange_bytes,
             can_round ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
             takes_ptx ? " -DFERRY_NVIDIA_" : "",
             /* It cannot interpret what inlining makes of a restrict parameter. */
             strstr(state->model, "Oclgrind") ? " -Drestrict= -D__restrict=" : "");
    snprintf(state->crowded_options, sizeof state->crowded_options, "%s -cl-nv-maxrregcount=64",
             state->options);
}

static ferry_status add_device(void *platform, void *id, bool is_gpu)
{
    opencl_device *state = calloc(1, sizeof *state);
    if (!state)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to list a device");
    bool takes_ptx = has_extension(id, "cl_nv_compiler_options") &&
                     number(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) >= 7;
    state->id = id;
    state->group_width = takes_ptx ? 32 : 1;
    uint64_t local_bytes = number(id, CL_DEVICE_LOCAL_MEM_SIZE);
    state->exchange_bytes =
        takes_ptx || local_bytes < (48 << 10) ? SMALL_EXCHANGE_BYTES : LARGE_EXCHANGE_BYTES;
    write_names(state, platform);
    write_options(state, is_gpu, takes_ptx);

    uint64_t max_lanes = number(id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    ferry_backend_device device = {
        .traits = {.model = state->model,
                   .driver = state->driver,
                   .target = "OpenCL C 1.2",
                   .device_class = is_gpu ? FERRY_GPU : FERRY_CPU,
                   .compute_units = (int)number(id, CL_DEVICE_MAX_COMPUTE_UNITS),
                   .group_width = state->group_width,
                   .max_team_size =
                       max_lanes < FERRY_MAX_TEAM_SIZE_ ? (int)max_lanes : FERRY_MAX_TEAM_SIZE_,
                   .max_scratch_bytes = local_bytes - state->exchange_bytes -
                                        (takes_ptx ? NVIDIA_RESERVED_LOCAL_BYTES : 0),
                   .memory_bytes = number(id, CL_DEVICE_GLOBAL_MEM_SIZE),
                   .max_allocation_bytes = number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                   .cache_bytes = number(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)},
        .state = state,
        .blocks_per_unit = BLOCKS_PER_UNIT,
        .target = {state->identity, state->options, state},
        .crowded_options = takes_ptx ? state->crowded_options : NULL};
    ferry_status status = ferry_add_device(&ferry_opencl_backend, &device);
    if (status != FERRY_OK)
        free(state);
    return status;
}

static ferry_status add_devices(void *platform, bool gpus, int *added, int *lacking)
{
    void *ids[MAX_PLATFORM_DEVICES];
    uint32_t count = 0;
    if (ferry_cl.GetDeviceIDs(platform,
                              CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR,
                              MAX_PLATFORM_DEVICES, ids, &count) != 0)
        return FERRY_OK;
    for (uint32_t i = 0; i < count && i < MAX_PLATFORM_DEVICES; i++) {
        if ((bool)(number(ids[i], CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != gpus)
            continue;
        if (has_extension(ids[i], "cl_khr_fp64") &&
            has_extension(ids[i], "cl_khr_int64_extended_atomics")) {
            FERRY_TRY(add_device(platform, ids[i], gpus));
            ++*added;
        } else {
            ++*lacking;
        }
    }
    return FERRY_OK;
}

ferry_status ferry_opencl_probe(void)
{
    void *platforms[MAX_PLATFORMS];
    uint32_t count = 0;
    FERRY_TRY(ferry_opencl_load());
    if (ferry_cl.GetPlatformIDs(MAX_PLATFORMS, platforms, &count) != 0 || count == 0)
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "no OpenCL driver is registered with the loader");
    int added = 0, lacking = 0;
    /* GPUs first, so that plain "opencl" is the fastest class. */
    for (int gpus = true; gpus >= false; gpus--) {
        for (uint32_t i = 0; i < count && i < MAX_PLATFORMS; i++)
            FERRY_TRY(add_devices(platforms[i], gpus, &added, &lacking));
    }
    if (added)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_NO_DEVICE,
                      lacking ? "no OpenCL device has both double precision and 64-bit atomics"
                              : "the OpenCL drivers report no device");
}
