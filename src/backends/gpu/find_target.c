#include "backends/cuda/nvrtc.h"
#include "backends/hip/hiprtc.h"

#include <string.h>

ferry_status ferry_find_gpu_target(const char *architecture, gpu_target *target)
{
    if (strncmp(architecture, "sm_", 3) == 0)
        ferry_nvrtc_target(architecture, target);
    else if (strncmp(architecture, "gfx", 3) == 0)
        ferry_hiprtc_target(architecture, target);
    else
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "'%s' is not a GPU's target, such as sm_90 or gfx90a; 'ferry devices' "
                          "shows each device's",
                          architecture);
    return target->compiler->version(&(ferry_target){target->architecture, target->options, NULL},
                                     &target->compiler_name);
}
