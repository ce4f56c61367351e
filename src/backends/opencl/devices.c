/* Finds the devices of every installed OpenCL driver. */
#include "backends/opencl/opencl.h"

#ifdef FERRY_BUILT_IN_
#include "backends/cuda/driver.h"
#endif

#include <stdio.h>
#include <string.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64, BLOCKS_PER_UNIT = 16 };

/* The small one holds a value from each warp, and the large one a double from each lane. */
enum { SMALL_EXCHANGE_BYTES = 4096, LARGE_EXCHANGE_BYTES = 8 * FERRY_MAX_TEAM_SIZE_ + 128 };

/* NVIDIA's driver keeps a few bytes of local memory for itself. */
enum { NVIDIA_RESERVED_LOCAL_BYTES = 256 };

/* A series of questions about a device, and the first error that they met. */
typedef struct {
    void *platform, *id;
    int32_t error;
} inquiry;

typedef struct {
    char text[1024];
} name;

static void ask_device(inquiry *asked, uint32_t what, size_t room, void *value)
{
    if (!asked->error)
        asked->error = ferry_cl.GetDeviceInfo(asked->id, what, room, value, NULL);
}

/* Little-endian, so that one variable serves answers of 4 and 8 bytes. */
static uint64_t number(inquiry *asked, uint32_t what)
{
    uint64_t value = 0;
    ask_device(asked, what, sizeof value, &value);
    return value;
}

static bool has_extension(inquiry *asked, const char *extension)
{
    char all[16384] = "";
    ask_device(asked, CL_DEVICE_EXTENSIONS, sizeof all, all);
    return strstr(all, extension);
}

static name device_name(inquiry *asked, uint32_t what)
{
    name found = {""};
    ask_device(asked, what, sizeof found.text, found.text);
    return found;
}

static name platform_name(inquiry *asked, uint32_t what)
{
    name found = {""};
    if (!asked->error)
        asked->error =
            ferry_cl.GetPlatformInfo(asked->platform, what, sizeof found.text, found.text, NULL);
    return found;
}

static void write_names(opencl_device *state, inquiry *asked)
{
    name platform = platform_name(asked, CL_PLATFORM_NAME);
    name model = device_name(asked, CL_DEVICE_NAME), driver = device_name(asked, CL_DRIVER_VERSION);
    state->is_pocl = strstr(platform.text, "Portable Computing Language");
    snprintf(state->model, sizeof state->model, "%.255s", model.text);
    snprintf(state->driver, sizeof state->driver, "%.99s %.99s", platform.text, driver.text);
    snprintf(state->identity, sizeof state->identity, "%.255s|%.255s|%.99s %.99s|%.255s",
             model.text, device_name(asked, CL_DEVICE_VERSION).text, platform.text, driver.text,
             platform_name(asked, CL_PLATFORM_VERSION).text);
}

/* A plug-in that is made from this folder cannot find the loads that NVIDIA's compiler gets wrong
 * under restrict. */
#ifdef FERRY_BUILT_IN_
#define NVIDIA_OPTIONS " -DFERRY_NVIDIA_"
#else
#define NVIDIA_OPTIONS " -DFERRY_NVIDIA_ -D__restrict="
#endif

static void write_options(opencl_device *state, inquiry *asked, bool is_gpu, bool takes_ptx)
{
    uint64_t native_floats = number(asked, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    int vector_bytes = is_gpu || native_floats < 8 ? 16 : native_floats < 16 ? 32 : 64;
    bool can_round =
        number(asked, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    char options[sizeof state->options];
    snprintf(options, sizeof options,
             "-cl-std=CL1.2 -w -DFERRY_VECTOR_BYTES=%d -DFERRY_EXCHANGE_BYTES_=%zu%s%s%s",
             vector_bytes, state->exchange_bytes,
             can_round ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
             takes_ptx ? NVIDIA_OPTIONS : "",
             /* It cannot interpret what inlining makes of a restrict parameter. */
             strstr(state->model, "Oclgrind") ? " -Drestrict= -D__restrict=" : "");
    memcpy(state->options, options, sizeof options);
    snprintf(state->large_team_options, sizeof state->large_team_options,
             "%s -cl-nv-maxrregcount=64", options);
}

/* NVIDIA's OpenCL gives the sum of the first caches for the last. Its CUDA driver knows better,
 * but a plug-in that is made from this folder has no way to it. */
static size_t nvidia_cache_bytes(const char *model __attribute__((unused)))
{
#ifdef FERRY_BUILT_IN_
    int cards, version;
    if (ferry_cuda_start(&cards, &version) != FERRY_OK)
        return 0;
    for (int ordinal = 0; ordinal < cards; ordinal++) {
        cuda_card card;
        ferry_backend_device same;
        if (ferry_cuda_describe(ordinal, &card, &same) == FERRY_OK && !strcmp(card.model, model))
            return same.traits.cache_bytes;
    }
#endif
    return 0;
}

static ferry_status add_device(const ferry_backend *table, opencl_device *state, inquiry *asked,
                               bool is_gpu)
{
    bool takes_ptx = has_extension(asked, "cl_nv_compiler_options") &&
                     number(asked, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) >= 7;
    state->id = asked->id;
    state->takes_ptx = takes_ptx;
    state->group_width = takes_ptx ? 32 : 1;
    uint64_t local_bytes = number(asked, CL_DEVICE_LOCAL_MEM_SIZE);
    state->exchange_bytes =
        takes_ptx || local_bytes < (48 << 10) ? SMALL_EXCHANGE_BYTES : LARGE_EXCHANGE_BYTES;
    write_names(state, asked);
    write_options(state, asked, is_gpu, takes_ptx);

    uint64_t max_lanes = number(asked, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    ferry_backend_device device = {
        .traits = {.model = state->model,
                   .driver = state->driver,
                   .target = "OpenCL C 1.2",
                   .device_class = is_gpu ? FERRY_GPU : FERRY_CPU,
                   .compute_units = (int)number(asked, CL_DEVICE_MAX_COMPUTE_UNITS),
                   .group_width = state->group_width,
                   .max_team_size =
                       max_lanes < FERRY_MAX_TEAM_SIZE_ ? (int)max_lanes : FERRY_MAX_TEAM_SIZE_,
                   .max_scratch_bytes = local_bytes - state->exchange_bytes -
                                        (takes_ptx ? NVIDIA_RESERVED_LOCAL_BYTES : 0),
                   .memory_bytes = number(asked, CL_DEVICE_GLOBAL_MEM_SIZE),
                   .max_allocation_bytes = number(asked, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                   .cache_bytes = takes_ptx ? nvidia_cache_bytes(state->model)
                                            : number(asked, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)},
        .state = state,
        .blocks_per_unit = BLOCKS_PER_UNIT,
        .target = {state->identity, state->options, state},
        .crowded_options = takes_ptx ? state->large_team_options : NULL};
#ifdef FERRY_BUILT_IN_
    device_abilities abilities = {
        .pool = POOL_IN_QUEUE_ORDER, .draws_tickets = takes_ptx, .folds_teams = !takes_ptx};
    if (is_gpu && has_extension(asked, "cl_khr_device_uuid"))
        ask_device(asked, CL_DEVICE_UUID_KHR, sizeof abilities.uuid, &abilities.uuid);
    FERRY_TRY(ferry_opencl_check(asked->error, "inspect a device"));
    return ferry_add_able_device(table, &device, abilities);
#else
    FERRY_TRY(ferry_opencl_check(asked->error, "inspect a device"));
    return ferry_add_device(table, &device);
#endif
}

/* One driver's failure does not hide the others' devices. */
typedef struct {
    const ferry_backend *table;
    int added, lacking;
    ferry_status latest_failure;
} probe_outcome;

static ferry_status consider_device(inquiry asked, bool gpus, probe_outcome *found)
{
    /* Static, so that a lack of memory cannot lose a device for good. */
    static opencl_device devices[MAX_DEVICES];
    bool is_gpu = number(&asked, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
    bool is_able = has_extension(&asked, "cl_khr_fp64") &&
                   has_extension(&asked, "cl_khr_int64_extended_atomics");
    FERRY_TRY(ferry_opencl_check(asked.error, "inspect a device"));
    found->lacking += !is_able;
    if (is_able && is_gpu == gpus && found->added < MAX_DEVICES) {
        FERRY_TRY(add_device(found->table, &devices[found->added], &asked, gpus));
        found->added++;
    }
    return FERRY_OK;
}

static void add_devices(void *platform, bool gpus, probe_outcome *found)
{
    void *ids[MAX_DEVICES];
    uint32_t count = 0;
    int32_t error = ferry_cl.GetDeviceIDs(
        platform, CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR, MAX_DEVICES,
        ids, &count);
    if (error && error != CL_DEVICE_NOT_FOUND)
        found->latest_failure = ferry_opencl_check(error, "list a driver's devices");
    for (uint32_t i = 0; !error && i < count && i < MAX_DEVICES; i++) {
        ferry_status status = consider_device((inquiry){platform, ids[i], 0}, gpus, found);
        if (status != FERRY_OK)
            found->latest_failure = status;
    }
}

ferry_status ferry_opencl_probe(const ferry_backend *table)
{
    void *platforms[MAX_PLATFORMS];
    uint32_t count = 0;
    FERRY_TRY(ferry_opencl_load());
    int32_t error = ferry_cl.GetPlatformIDs(MAX_PLATFORMS, platforms, &count);
    if (error == CL_PLATFORM_NOT_FOUND_KHR || (!error && count == 0))
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "no OpenCL driver is registered with the loader");
    FERRY_TRY(ferry_opencl_check(error, "list its drivers"));
    probe_outcome found = {.table = table};
    /* GPUs first, so that plain "opencl" is the fastest class. */
    for (int gpus = true; gpus >= false; gpus--) {
        for (uint32_t i = 0; i < count && i < MAX_PLATFORMS; i++)
            add_devices(platforms[i], gpus, &found);
    }
    if (found.added || found.latest_failure)
        return found.latest_failure;
    return ferry_fail(FERRY_ERROR_NO_DEVICE,
                      found.lacking
                          ? "no OpenCL device has both double precision and 64-bit atomics"
                          : "the OpenCL drivers report no device");
}
