/* The rest of NVIDIA's driver and NVRTC that the backend uses. */
#ifndef FERRY_BACKENDS_CUDA_API_H
#define FERRY_BACKENDS_CUDA_API_H

#include "backends/gpu/api.h"

enum {
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
    CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
    CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY = 19,
    CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE = 36,
    CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH = 37,
    CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE = 38,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
    CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS = 89,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
    CU_MEMORYTYPE_DEVICE = 2,
    CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6,
    CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC = 1,
    CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC = 1
};

/* The first CUDA_KERNEL_NODE_PARAMS, which every driver takes. */
typedef struct {
    void *func;
    unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
    void **kernelParams, **extra;
} cuda_node;

typedef struct {
    unsigned char from_port, to_port, type, reserved[5];
} cuda_edge;

typedef struct {
    int id;
    union {
        int flag;
        unsigned long long room[8];
    } value;
} cuda_launch_attribute;

typedef struct {
    unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
    void *hStream;
    cuda_launch_attribute *attrs;
    unsigned numAttrs;
} cuda_launch_config;

typedef struct {
    int (*initialise)(unsigned flags);
    int (*version)(int *version);
    int (*error_text)(int error, const char **text);
    int (*device_count)(int *count);
    int (*device_name)(char *name, int room, int device);
    int (*device_uuid)(void *uuid, int device);
    int (*device_attribute)(int *value, int attribute, int device);
    int (*device_memory)(size_t *bytes, int device);
    int (*retain_context)(void **context, int device);
    int (*pointer_attributes)(unsigned count, int *attributes, void **values, const void *address);
    gpu_plain_launch *launch;
    int (*add_node)(void **node, void *graph, void *const *after, size_t count,
                    const cuda_node *kernel);
    int (*set_node)(void *instance, void *node, const cuda_node *kernel);
    int (*launch_with)(const cuda_launch_config *config, void *function, void **arguments,
                       void **extra);
    int (*add_edges)(void *graph, void *const *from, void *const *to, const cuda_edge *edges,
                     size_t count);
} cuda_calls;

typedef struct {
    int (*version)(int *major, int *minor);
    int (*architecture_count)(int *count);
    int (*architectures)(int *numbers);
} nvrtc_calls;

/* F(the library's name, our pointer to it) */
#define FERRY_CUDA_FUNCTIONS(F)                          \
    F(cuInit, cuda.initialise)                           \
    F(cuDriverGetVersion, cuda.version)                  \
    F(cuGetErrorString, cuda.error_text)                 \
    F(cuDeviceGetCount, cuda.device_count)               \
    F(cuDeviceGetName, cuda.device_name)                 \
    F(cuDeviceGetUuid, cuda.device_uuid)                 \
    F(cuDeviceGetAttribute, cuda.device_attribute)       \
    F(cuDeviceTotalMem_v2, cuda.device_memory)           \
    F(cuDevicePrimaryCtxRetain, cuda.retain_context)     \
    F(cuPointerGetAttributes, cuda.pointer_attributes)   \
    F(cuCtxPushCurrent_v2, driver.push_context)          \
    F(cuCtxPopCurrent_v2, driver.pop_context)            \
    F(cuMemAlloc_v2, driver.allocate)                    \
    F(cuMemAllocManaged, driver.allocate_managed)        \
    F(cuMemFree_v2, driver.release)                      \
    F(cuMemHostAlloc, driver.allocate_host)              \
    F(cuMemFreeHost, driver.release_host)                \
    F(cuMemcpyAsync, driver.copy)                        \
    F(cuStreamCreate, driver.create_stream)              \
    F(cuStreamDestroy_v2, driver.destroy_stream)         \
    F(cuStreamSynchronize, driver.wait_stream)           \
    F(cuStreamWaitEvent, driver.stream_after)            \
    F(cuEventCreate, driver.create_event)                \
    F(cuEventDestroy_v2, driver.destroy_event)           \
    F(cuEventRecord, driver.record_event)                \
    F(cuEventSynchronize, driver.wait_event)             \
    F(cuEventElapsedTime, driver.milliseconds_between)   \
    F(cuModuleLoadData, driver.load_module)              \
    F(cuModuleGetFunction, driver.find_function)         \
    F(cuFuncGetAttribute, driver.get_function_attribute) \
    F(cuFuncSetAttribute, driver.set_function_attribute) \
    F(cuLaunchKernel, cuda.launch)                       \
    F(cuGraphCreate, driver.create_graph)                \
    F(cuGraphDestroy, driver.destroy_graph)              \
    F(cuGraphAddKernelNode, cuda.add_node)               \
    F(cuGraphInstantiateWithFlags, driver.instantiate)   \
    F(cuGraphExecKernelNodeSetParams, cuda.set_node)     \
    F(cuGraphLaunch, driver.launch_instance)             \
    F(cuGraphExecDestroy, driver.destroy_instance)

/* For dependent launch, from CUDA 12.3 on. */
#define FERRY_LATER_CUDA_FUNCTIONS(F)     \
    F(cuLaunchKernelEx, cuda.launch_with) \
    F(cuGraphAddDependencies_v2, cuda.add_edges)

#define FERRY_NVRTC_FUNCTIONS(F)                           \
    F(nvrtcGetNumSupportedArchs, nvrtc.architecture_count) \
    F(nvrtcGetSupportedArchs, nvrtc.architectures)         \
    F(nvrtcVersion, nvrtc.version)                         \
    F(nvrtcGetErrorString, compiler.error_text)            \
    F(nvrtcCreateProgram, compiler.create)                 \
    F(nvrtcCompileProgram, compiler.compile)               \
    F(nvrtcGetProgramLogSize, compiler.log_bytes)          \
    F(nvrtcGetProgramLog, compiler.log)                    \
    F(nvrtcGetCUBINSize, compiler.image_bytes)             \
    F(nvrtcGetCUBIN, compiler.image)                       \
    F(nvrtcGetPTXSize, compiler.assembly_bytes)            \
    F(nvrtcGetPTX, compiler.assembly)                      \
    F(nvrtcDestroyProgram, compiler.destroy)

#endif
