/* The rest of HIP, hipRTC and their compiler library, comgr, that the backend uses. */
#ifndef FERRY_BACKENDS_HIP_API_H
#define FERRY_BACKENDS_HIP_API_H

#include "backends/gpu/api.h"

enum {
    hipErrorNoDevice = 100,
    hipMemcpyDefault = 4,
    /* hipMemoryTypeDevice */
    ROCM_5_DEVICE_MEMORY = 1,
    ROCM_6_DEVICE_MEMORY = 2
};

/* ROCm 5's hipDeviceProp_t. Later ones keep it behind the same symbol, and give theirs another. */
typedef struct {
    char name[256];
    size_t totalGlobalMem, sharedMemPerBlock;
    int regsPerBlock, warpSize, maxThreadsPerBlock;
    int unused_limits[7];
    int memoryClockRate, memoryBusWidth;
    size_t totalConstMem;
    int major, minor, multiProcessorCount, l2CacheSize;
    int unused_traits[11];
    int canMapHostMemory, gcnArch;
    char gcnArchName[256];
    int unused_extras[30];
    int managedMemory, directManagedMemAccessFromHost, concurrentManagedAccess;
    int unused_access[2];
} hip_properties;

typedef struct {
    int memoryType, device;
    void *devicePointer, *hostPointer;
    int isManaged;
    unsigned allocationFlags;
} hip_pointer;

typedef struct {
    unsigned x, y, z;
} hip_extents;

typedef struct {
    hip_extents blockDim;
    void **extra;
    void *func;
    hip_extents gridDim;
    void **kernelParams;
    unsigned sharedMemBytes;
} hip_node;

typedef struct {
    int (*version)(int *version);
    int (*take_error)(void);
    const char *(*error_text)(int error);
    int (*device_count)(int *count);
    int (*properties)(hip_properties *properties, int device);
    int (*device_uuid)(void *uuid, int device);
    int (*get_device)(int *device);
    int (*set_device)(int device);
    int (*describe_pointer)(hip_pointer *pointer, const void *address);
    int (*copy)(void *to, const void *from, size_t bytes, int direction, void *stream);
    gpu_plain_launch *launch;
    int (*add_node)(void **node, void *graph, void *const *after, size_t count,
                    const hip_node *kernel);
    int (*set_node)(void *instance, void *node, const hip_node *kernel);
} hip_calls;

typedef struct {
    int (*target_count)(size_t *count);
    int (*target_name)(size_t index, const char **name);
} comgr_calls;

/* F(the library's name, our pointer to it) */
#define FERRY_HIP_FUNCTIONS(F)                            \
    F(hipRuntimeGetVersion, hip.version)                  \
    F(hipGetLastError, hip.take_error)                    \
    F(hipGetDeviceCount, hip.device_count)                \
    F(hipGetDeviceProperties, hip.properties)             \
    F(hipGetDevice, hip.get_device)                       \
    F(hipSetDevice, hip.set_device)                       \
    F(hipPointerGetAttributes, hip.describe_pointer)      \
    F(hipMemcpyAsync, hip.copy)                           \
    F(hipGetErrorString, hip.error_text)                  \
    F(hipMalloc, driver.allocate)                         \
    F(hipMallocManaged, driver.allocate_managed)          \
    F(hipFree, driver.release)                            \
    F(hipHostMalloc, driver.allocate_host)                \
    F(hipHostFree, driver.release_host)                   \
    F(hipStreamCreateWithFlags, driver.create_stream)     \
    F(hipStreamDestroy, driver.destroy_stream)            \
    F(hipStreamSynchronize, driver.wait_stream)           \
    F(hipStreamWaitEvent, driver.stream_after)            \
    F(hipEventCreateWithFlags, driver.create_event)       \
    F(hipEventDestroy, driver.destroy_event)              \
    F(hipEventRecord, driver.record_event)                \
    F(hipEventSynchronize, driver.wait_event)             \
    F(hipEventElapsedTime, driver.milliseconds_between)   \
    F(hipModuleLoadData, driver.load_module)              \
    F(hipModuleGetFunction, driver.find_function)         \
    F(hipFuncGetAttribute, driver.get_function_attribute) \
    F(hipModuleLaunchKernel, hip.launch)

/* Used from ROCm 6 on. */
#define FERRY_LATER_HIP_FUNCTIONS(F)                    \
    F(hipDeviceGetUuid, hip.device_uuid)                \
    F(hipGraphCreate, driver.create_graph)              \
    F(hipGraphDestroy, driver.destroy_graph)            \
    F(hipGraphAddKernelNode, hip.add_node)              \
    F(hipGraphInstantiateWithFlags, driver.instantiate) \
    F(hipGraphExecKernelNodeSetParams, hip.set_node)    \
    F(hipGraphLaunch, driver.launch_instance)           \
    F(hipGraphExecDestroy, driver.destroy_instance)

#define FERRY_HIPRTC_FUNCTIONS(F)                  \
    F(hiprtcGetErrorString, compiler.error_text)   \
    F(hiprtcCreateProgram, compiler.create)        \
    F(hiprtcCompileProgram, compiler.compile)      \
    F(hiprtcGetProgramLogSize, compiler.log_bytes) \
    F(hiprtcGetProgramLog, compiler.log)           \
    F(hiprtcGetCodeSize, compiler.image_bytes)     \
    F(hiprtcGetCode, compiler.image)               \
    F(hiprtcDestroyProgram, compiler.destroy)

#define FERRY_COMGR_FUNCTIONS(F)                   \
    F(amd_comgr_get_isa_count, comgr.target_count) \
    F(amd_comgr_get_isa_name, comgr.target_name)

#endif
