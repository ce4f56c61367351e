#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* The linter reads this file even where it cannot be built. */
#ifdef HAS_BOTH_PLATFORMS
#include <cuda.h>
#include <cuda_runtime_api.h>

/* HIP 5's headers wrap calls that CUDA 13 has changed or dropped. The backend uses none of them. */
#undef cuCtxCreate
#define cuCtxCreate(...) CUDA_ERROR_NOT_SUPPORTED
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrCooperativeLaunch
#define cudaMemAdvise(...) cudaErrorNotSupported
#define cudaMemPrefetchAsync(...) cudaErrorNotSupported
#define cudaLaunchCooperativeKernelMultiDevice(...) cudaErrorNotSupported

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#include "calls.h"

extern const char ferry_cuda_lowering[], ferry_hip_lowering[];

#define PASS_ON(result, name, parameters, arguments) \
    result nvidia_##name parameters                  \
    {                                                \
        return name arguments;                       \
    }
EACH_PLAIN_CALL(PASS_ON)

hipError_t nvidia_hipGetDeviceProperties(hipDeviceProp_t *found, int device)
{
    memset(found, 0, sizeof *found);
    hipError_t error = hipGetDeviceProperties(found, device);
    strcpy(found->gcnArchName, PRETENDED_TARGET ":xnack-");
    return error;
}

/* NVRTC has none of AMD's built-in functions, so CUDA's lowering takes the place of HIP's. */
hiprtcResult nvidia_hiprtcCreateProgram(hiprtcProgram *program, const char *source,
                                        const char *name, int count, const char **headers,
                                        const char **names)
{
    const char *lowering = strstr(source, ferry_hip_lowering);
    char *swapped;
    if (!lowering || asprintf(&swapped, "%.*s%s%s", (int)(lowering - source), source,
                              ferry_cuda_lowering, lowering + strlen(ferry_hip_lowering)) < 0)
        return HIPRTC_ERROR_INVALID_INPUT;
    hiprtcResult result = hiprtcCreateProgram(program, swapped, name, count, headers, names);
    free(swapped);
    return result;
}

hiprtcResult nvidia_hiprtcCompileProgram(hiprtcProgram program, int count, const char **options)
{
    hipDeviceProp_t card;
    char architecture[64];
    if (count < 1 || strcmp(options[0], "--offload-arch=" PRETENDED_TARGET) != 0)
        return HIPRTC_ERROR_INVALID_OPTION;
    if (hipGetDeviceProperties(&card, 0) != hipSuccess)
        return HIPRTC_ERROR_INTERNAL_ERROR;
    snprintf(architecture, sizeof architecture, "--gpu-architecture=sm_%d%d", card.major,
             card.minor);
    /* As on AMD's processors, a kernel leaves room for 1024 lanes unless it is sized. NVRTC
     * mistreats some restrict pointers, which only the cuda backend mends. */
    const char *own[] = {architecture,
                         "--std=c++17",
                         "--device-as-default-execution-space",
                         "-w",
                         "--maxrregcount=64",
                         "-D__restrict=",
                         "--use_fast_math",
                         "-DFERRY_FAST_MATH_=1"};
    const bool is_fast = strcmp(options[count - 1], "-DFERRY_FAST_MATH_=1") == 0;
    return hiprtcCompileProgram(program, (int)(sizeof own / sizeof *own) - (is_fast ? 0 : 2), own);
}
#endif
