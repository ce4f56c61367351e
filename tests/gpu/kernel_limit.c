/* Preloaded ahead of an OpenCL driver, it limits each kernel's work-groups to KERNEL_LIMIT lanes
 * and leaves the device's limit as it is. Intel's GPUs do that to a kernel with many registers. */
#include "backends/opencl/api.h"

#include <dlfcn.h>
#include <stdlib.h>

#define DECLARE(result, name, parameters) result cl##name parameters;
FERRY_OPENCL_FUNCTIONS(DECLARE)

enum { INVALID_WORK_GROUP_SIZE = -54 };

static size_t limit(void)
{
    const char *text = getenv("KERNEL_LIMIT");
    if (!text)
        abort();
    return strtoul(text, NULL, 10);
}

int32_t clGetKernelWorkGroupInfo(void *kernel, void *device, CL_QUERY_)
{
    __typeof__(clGetKernelWorkGroupInfo) *drivers;
    *(void **)&drivers = dlsym(RTLD_NEXT, __func__);
    const int32_t error = drivers(kernel, device, what, room, value, bytes);
    if (!error && what == CL_KERNEL_WORK_GROUP_SIZE && *(size_t *)value > limit())
        *(size_t *)value = limit();
    return error;
}

int32_t clEnqueueNDRangeKernel(void *queue, void *kernel, uint32_t rank, const size_t *offset,
                               const size_t *global, const size_t *local, CL_ORDER_)
{
    __typeof__(clEnqueueNDRangeKernel) *drivers;
    *(void **)&drivers = dlsym(RTLD_NEXT, __func__);
    if (*local > limit())
        return INVALID_WORK_GROUP_SIZE;
    return drivers(queue, kernel, rank, offset, global, local, wait_count, wait_list, event);
}
