#include <stddef.h>

/* The linter reads this file even where it cannot be built. */
#ifdef HAS_BOTH_PLATFORMS
#pragma GCC visibility push(default)
#include <amd_comgr.h>
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#pragma GCC visibility pop

#include "calls.h"

#define EXPORT(result, name, parameters, arguments) \
    result name parameters                          \
    {                                               \
        return nvidia_##name arguments;             \
    }
EACH_PLAIN_CALL(EXPORT)
EACH_ADJUSTED_CALL(EXPORT)

hipError_t hipRuntimeGetVersion(int *runtimeVersion)
{
    *runtimeVersion = HIP_VERSION;
    return hipSuccess;
}

amd_comgr_status_t amd_comgr_get_isa_count(size_t *count)
{
    *count = 1;
    return AMD_COMGR_STATUS_SUCCESS;
}

amd_comgr_status_t amd_comgr_get_isa_name(size_t index, const char **isa_name)
{
    *isa_name = "amdgcn-amd-amdhsa--" PRETENDED_TARGET;
    return index == 0 ? AMD_COMGR_STATUS_SUCCESS : AMD_COMGR_STATUS_ERROR_INVALID_ARGUMENT;
}
#endif
