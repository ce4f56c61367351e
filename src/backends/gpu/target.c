#include "backends/gpu/target.h"

#include "backends/cuda/nvrtc.h"
#include "backends/hip/hiprtc.h"

#include <stdio.h>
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
    const char *version;
    return target->compiler->version(&(ferry_target){target->architecture, target->options, NULL},
                                     &version);
}

void ferry_name_gpu_kernel(gpu_kernel *kernel, const char *symbol, size_t length)
{
    static const char ending[] = "_kernel";
    size_t stem = length - strlen(ending);
    if (length > strlen(ending) && memcmp(symbol + stem, ending, strlen(ending)) == 0)
        length = stem;
    snprintf(kernel->name, sizeof kernel->name, "%.*s", (int)length, symbol);
}
