#include <stddef.h>
#include <string_view>
#include <type_traits>

namespace ours
{
#include "backends/cuda/api.h"
}
#include "compare.h"

#include <cuda.h>
#include <nvrtc.h>

#define GPU_OUT_OF_MEMORY CUDA_ERROR_OUT_OF_MEMORY
#define GPU_STREAM_DEFAULT CU_STREAM_DEFAULT
#define GPU_HOST_PORTABLE CU_MEMHOSTALLOC_PORTABLE
#define GPU_HOST_MAPPED CU_MEMHOSTALLOC_DEVICEMAP
#define GPU_ATTACH_GLOBAL CU_MEM_ATTACH_GLOBAL
#define GPU_FUNCTION_MAX_LANES CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK
#define GPU_FUNCTION_STATIC_SCRATCH CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES
#define GPU_FUNCTION_MAX_DYNAMIC_SCRATCH CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
EACH_CONSTANT(SAME_CONSTANT)

#define SAME_STRUCT(Ours, Theirs) \
    template <>                   \
    constexpr bool same_struct<ours::Ours, Theirs> = sizeof(ours::Ours) == sizeof(Theirs);
#define SAME_GRID(Ours, Theirs)                          \
    SAME_FIELD(ours::Ours, Theirs, gridDimX, gridDimX)   \
    SAME_FIELD(ours::Ours, Theirs, blockDimX, blockDimX) \
    SAME_FIELD(ours::Ours, Theirs, sharedMemBytes, sharedMemBytes)

// clang-format off
SAME_GRID(cuda_node, CUDA_KERNEL_NODE_PARAMS_v1)
SAME_FIELD(ours::cuda_node, CUDA_KERNEL_NODE_PARAMS_v1, func, func)
SAME_FIELD(ours::cuda_node, CUDA_KERNEL_NODE_PARAMS_v1, kernelParams, kernelParams)
SAME_STRUCT(cuda_node, CUDA_KERNEL_NODE_PARAMS_v1)
/* The header declares only the calls that take the longer form, which starts with the first. */
template <>
constexpr bool same_struct<ours::cuda_node, CUDA_KERNEL_NODE_PARAMS> =
    offsetof(CUDA_KERNEL_NODE_PARAMS, kern) == sizeof(ours::cuda_node);

SAME_FIELD(ours::cuda_edge, CUgraphEdgeData, from_port, from_port)
SAME_FIELD(ours::cuda_edge, CUgraphEdgeData, type, type)
SAME_STRUCT(cuda_edge, CUgraphEdgeData)

SAME_FIELD(ours::cuda_launch_attribute, CUlaunchAttribute, id, id)
static_assert(offsetof(ours::cuda_launch_attribute, value) == offsetof(CUlaunchAttribute, value));
SAME_STRUCT(cuda_launch_attribute, CUlaunchAttribute)

SAME_GRID(cuda_launch_config, CUlaunchConfig)
SAME_FIELD(ours::cuda_launch_config, CUlaunchConfig, hStream, hStream)
SAME_FIELD(ours::cuda_launch_config, CUlaunchConfig, attrs, attrs)
SAME_FIELD(ours::cuda_launch_config, CUlaunchConfig, numAttrs, numAttrs)
SAME_STRUCT(cuda_launch_config, CUlaunchConfig)
// clang-format on

extern ours::cuda_calls cuda;
extern ours::nvrtc_calls nvrtc;
extern ours::gpu_driver driver;
extern ours::gpu_compiler compiler;
FERRY_CUDA_FUNCTIONS(SAME_CALL)
FERRY_LATER_CUDA_FUNCTIONS(SAME_CALL)
FERRY_NVRTC_FUNCTIONS(SAME_CALL)

/* The header renames a call whose old symbol takes other types. Drivers before 12.8 have only the
 * old cuEventElapsedTime, which takes the same, and those before 12.0 only the old nodes. The
 * old cuDeviceGetUuid names the whole card, and the new one a MIG instance of it. */
constexpr bool is_old_on_purpose(std::string_view name)
{
    return name == "cuEventElapsedTime" || name == "cuDeviceGetUuid" ||
           name.find("KernelNode") != name.npos;
}
#define EXPANDED(name) std::string_view(#name)
#define IS_CURRENT(name, pointer) \
    static_assert(EXPANDED(name) == #name || is_old_on_purpose(#name), #name " is an old symbol");
FERRY_CUDA_FUNCTIONS(IS_CURRENT)
FERRY_LATER_CUDA_FUNCTIONS(IS_CURRENT)
