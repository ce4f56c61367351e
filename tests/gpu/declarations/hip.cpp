#include <stddef.h>
#include <type_traits>

namespace ours
{
#include "backends/hip/api.h"
}
#include "compare.h"

#define __HIP_PLATFORM_AMD__
#define __HIP_DISABLE_CPP_FUNCTIONS__
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#if __has_include(<amd_comgr.h>)
#include <amd_comgr.h>
#else
#include <amd_comgr/amd_comgr.h>
#endif

/* Headers can vouch only for their own release. */
#if HIP_VERSION_MAJOR == 5
#define ROCM_5_DEVICE_MEMORY hipMemoryTypeDevice
#define ROCM_6_DEVICE_MEMORY our_ROCM_6_DEVICE_MEMORY
#define MEMORY_TYPE memoryType
#else
#include <hip/hip_deprecated.h>
#define ROCM_5_DEVICE_MEMORY our_ROCM_5_DEVICE_MEMORY
#define ROCM_6_DEVICE_MEMORY hipMemoryTypeDevice
#define MEMORY_TYPE type
#undef hipDeviceProp_t
#undef hipGetDeviceProperties
#define hipDeviceProp_t hipDeviceProp_tR0000
hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device);
#endif

#define GPU_OUT_OF_MEMORY hipErrorOutOfMemory
#define GPU_STREAM_DEFAULT hipStreamDefault
#define GPU_HOST_PORTABLE hipHostMallocPortable
#define GPU_HOST_MAPPED hipHostMallocMapped
#define GPU_ATTACH_GLOBAL hipMemAttachGlobal
#define GPU_FUNCTION_MAX_LANES HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK
#define GPU_FUNCTION_STATIC_SCRATCH HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES
#define GPU_FUNCTION_MAX_DYNAMIC_SCRATCH HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
EACH_CONSTANT(SAME_CONSTANT)

#define PROPERTY(name) SAME_FIELD(ours::hip_properties, hipDeviceProp_t, name, name)
PROPERTY(name)
PROPERTY(totalGlobalMem)
PROPERTY(sharedMemPerBlock)
PROPERTY(regsPerBlock)
PROPERTY(warpSize)
PROPERTY(maxThreadsPerBlock)
PROPERTY(memoryClockRate)
PROPERTY(memoryBusWidth)
PROPERTY(totalConstMem)
PROPERTY(major)
PROPERTY(minor)
PROPERTY(multiProcessorCount)
PROPERTY(l2CacheSize)
PROPERTY(canMapHostMemory)
PROPERTY(gcnArch)
PROPERTY(gcnArchName)
PROPERTY(managedMemory)
PROPERTY(directManagedMemAccessFromHost)
PROPERTY(concurrentManagedAccess)
template <>
constexpr bool same_struct<ours::hip_properties, hipDeviceProp_t> = sizeof(ours::hip_properties) ==
                                                                    sizeof(hipDeviceProp_t);

#define OF_POINTER(name) SAME_FIELD(ours::hip_pointer, hipPointerAttribute_t, name, name)
SAME_FIELD(ours::hip_pointer, hipPointerAttribute_t, memoryType, MEMORY_TYPE)
OF_POINTER(device)
OF_POINTER(devicePointer)
OF_POINTER(hostPointer)
OF_POINTER(isManaged)
OF_POINTER(allocationFlags)
template <>
constexpr bool
    same_struct<ours::hip_pointer, hipPointerAttribute_t> = sizeof(ours::hip_pointer) ==
                                                            sizeof(hipPointerAttribute_t);

template <>
constexpr bool same_struct<ours::hip_extents, dim3> = sizeof(ours::hip_extents) == sizeof(dim3);
#define OF_NODE(name) SAME_FIELD(ours::hip_node, hipKernelNodeParams, name, name)
OF_NODE(blockDim)
OF_NODE(extra)
OF_NODE(func)
OF_NODE(gridDim)
OF_NODE(kernelParams)
OF_NODE(sharedMemBytes)
template <>
constexpr bool same_struct<ours::hip_node, hipKernelNodeParams> = sizeof(ours::hip_node) ==
                                                                  sizeof(hipKernelNodeParams);

extern ours::hip_calls hip;
extern ours::comgr_calls comgr;
extern ours::gpu_driver driver;
extern ours::gpu_compiler compiler;
FERRY_HIP_FUNCTIONS(SAME_CALL)
FERRY_LATER_HIP_FUNCTIONS(SAME_CALL)
FERRY_HIPRTC_FUNCTIONS(SAME_CALL)
FERRY_COMGR_FUNCTIONS(SAME_CALL)
