#include "backends/cuda/driver.h"

#include "backends/cuda/api.h"
#include "backends/loader/library.h"

#include <stdio.h>

/* What dependent launch needs, in a graph too. The lowering has the same bound on the card. */
enum { DEPENDENT_LAUNCH_DRIVER = 12030, DEPENDENT_LAUNCH_CARD = 9 };

static cuda_calls cuda;
static char driver_version[32];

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

static int launch_kernel(const gpu_launch *launch, void *stream)
{
    if (!launch->is_dependent)
        return cuda.launch(launch->function, launch->blocks, 1, 1, launch->lanes, 1, 1,
                           launch->scratch_bytes, stream, launch->arguments, NULL);
    cuda_launch_attribute overlap = {CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, {1}};
    const cuda_launch_config config = {
        launch->blocks, 1, 1, launch->lanes, 1, 1, launch->scratch_bytes, stream, &overlap, 1};
    return cuda.launch_with(&config, launch->function, launch->arguments, NULL);
}

static cuda_node node_for(const gpu_launch *launch)
{
    return (cuda_node){launch->function,      launch->blocks,    1,   1, launch->lanes, 1, 1,
                       launch->scratch_bytes, launch->arguments, NULL};
}

static int add_node(void **node, void *graph, void *after, const gpu_launch *launch)
{
    static const cuda_edge overlap = {.from_port = CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                                      .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
    const cuda_node kernel = node_for(launch);
    const bool waits = after && !launch->is_dependent;
    const int error = cuda.add_node(node, graph, waits ? &after : NULL, waits, &kernel);
    return error || !after || waits ? error : cuda.add_edges(graph, &after, node, &overlap, 1);
}

static int set_node(void *instance, void *node, const gpu_launch *launch)
{
    const cuda_node kernel = node_for(launch);
    return cuda.set_node(instance, node, &kernel);
}

static gpu_driver driver = {.vendor = "CUDA",
                            .error_text = error_text,
                            .is_device_memory = is_device_memory,
                            .launch = launch_kernel,
                            .add_node = add_node,
                            .set_node = set_node};

static const ferry_symbol symbols[] = {FERRY_CUDA_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};
static const ferry_symbol later_symbols[] = {FERRY_LATER_CUDA_FUNCTIONS(FERRY_SYMBOL){NULL, NULL}};

static int create_context(gpu_device *device)
{
    return cuda.retain_context(&device->context, device->ordinal);
}

/* A series of questions about a card, and the first error that they met. */
typedef struct {
    int ordinal, error;
} inquiry;

static int attribute(inquiry *asked, int which)
{
    int value = 0;
    if (!asked->error)
        asked->error = cuda.device_attribute(&value, which, asked->ordinal);
    return value;
}

/* 0 stands for a figure that is unknown. */
static int optional_attribute(int ordinal, int which)
{
    return attribute(&(inquiry){ordinal, 0}, which);
}

ferry_status ferry_cuda_describe(int ordinal, cuda_card *card, ferry_backend_device *device)
{
    size_t memory = 0;
    inquiry asked = {ordinal, cuda.device_memory(&memory, ordinal)};
    if (!asked.error)
        asked.error = cuda.device_name(card->model, sizeof card->model, ordinal);
    if (cuda.device_uuid(&card->uuid, ordinal) != 0)
        card->uuid = (card_uuid){{0}};
    const int major = attribute(&asked, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    card->gpu =
        (gpu_device){&driver,
                     ordinal,
                     attribute(&asked, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
                     create_context,
                     NULL,
                     major >= DEPENDENT_LAUNCH_CARD && cuda.add_edges};
    snprintf(card->architecture, sizeof card->architecture, "sm_%d%d", major,
             attribute(&asked, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
    *device = (ferry_backend_device){
        .traits = {.model = card->model,
                   .driver = driver_version,
                   .target = card->architecture,
                   .device_class = FERRY_GPU,
                   .compute_units = attribute(&asked, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                   .group_width = attribute(&asked, CU_DEVICE_ATTRIBUTE_WARP_SIZE),
                   .max_team_size = attribute(&asked, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                   .max_scratch_bytes =
                       (size_t)(card->gpu.block_scratch_bytes - GPU_EXCHANGE_ALLOWANCE_BYTES),
                   .memory_bytes = memory,
                   .max_allocation_bytes = memory,
                   .memory_clock_khz =
                       optional_attribute(ordinal, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE),
                   .memory_bus_bits =
                       optional_attribute(ordinal, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH),
                   .cache_bytes = (size_t)attribute(&asked, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
                   .has_pinned_memory = attribute(&asked, CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY),
                   /* Without this, as under WSL, the host crashes on any while a kernel runs. */
                   .has_managed_memory =
                       attribute(&asked, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS)},
        .state = &card->gpu,
        .blocks_per_unit = GPU_REDUCING_BLOCKS_PER_UNIT};
    return ferry_gpu_check(&driver, asked.error, "inspect a device");
}

ferry_status ferry_cuda_start(int *card_count, int *major_version)
{
    const char *files[] = {"libcuda.so.1", NULL};
    int version = 0;
    /* Other threads may be calling through the table by the time of a second probe. */
    if (!*driver_version)
        FERRY_TRY(ferry_load_library("NVIDIA's driver", files, symbols));
    FERRY_TRY(ferry_gpu_check(&driver, cuda.initialise(0), "start"));
    FERRY_TRY(ferry_gpu_check(&driver, cuda.version(&version), "tell its version"));
    if (!*driver_version && version >= DEPENDENT_LAUNCH_DRIVER)
        FERRY_TRY(ferry_load_library("NVIDIA's driver", files, later_symbols));
    FERRY_TRY(ferry_gpu_check(&driver, cuda.device_count(card_count), "count its devices"));
    if (*card_count == 0)
        return ferry_fail(FERRY_ERROR_NO_DEVICE, "NVIDIA's driver reports no device");
    if (*card_count > GPU_MAX_DEVICES)
        *card_count = GPU_MAX_DEVICES;
    *major_version = version / 1000;
    if (!*driver_version)
        snprintf(driver_version, sizeof driver_version, "CUDA %d.%d", *major_version,
                 version % 1000 / 10);
    return FERRY_OK;
}
