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
    CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY = 83,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
    CU_MEMORYTYPE_DEVICE = 2
};

typedef struct {
    int (*initialise)(unsigned flags);
    int (*version)(int *version);
    int (*error_text)(int error, const char **text);
    int (*device_count)(int *count);
    int (*device_name)(char *name, int room, int device);
    int (*device_attribute)(int *value, int attribute, int device);
    int (*device_memory)(size_t *bytes, int device);
    int (*retain_context)(void **context, int device);
    int (*pointer_attributes)(unsigned count, int *attributes, void **values, const void *address);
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
    F(cuLaunchKernel, driver.launch)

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
