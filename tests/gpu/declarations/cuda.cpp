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
#define GPU_STREAM_NON_BLOCKING CU_STREAM_NON_BLOCKING
#define GPU_HOST_PORTABLE CU_MEMHOSTALLOC_PORTABLE
#define GPU_HOST_MAPPED CU_MEMHOSTALLOC_DEVICEMAP
#define GPU_ATTACH_GLOBAL CU_MEM_ATTACH_GLOBAL
#define GPU_FUNCTION_MAX_LANES CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK
#define GPU_FUNCTION_STATIC_SCRATCH CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES
#define GPU_FUNCTION_MAX_DYNAMIC_SCRATCH CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
EACH_CONSTANT(SAME_CONSTANT)

extern ours::cuda_calls cuda;
extern ours::nvrtc_calls nvrtc;
extern ours::gpu_driver driver;
extern ours::gpu_compiler compiler;
FERRY_CUDA_FUNCTIONS(SAME_CALL)
FERRY_NVRTC_FUNCTIONS(SAME_CALL)

/* The header renames a call whose old symbol takes other types. Drivers before 12.8 have only the
 * old cuEventElapsedTime, which takes the same. */
#define EXPANDED(name) std::string_view(#name)
#define IS_CURRENT(name, pointer)                                                             \
    static_assert(EXPANDED(name) == #name || std::string_view(#name) == "cuEventElapsedTime", \
                  #name " is an old symbol");
FERRY_CUDA_FUNCTIONS(IS_CURRENT)
