/* ferry_compile and ferry_find_compiler. */
#include "backends/gpu/every_form.h"
#include "backends/opencl/kernel_names.h"
#include "runtime/jit/bodies.h"
#include "runtime/jit/modules.h"
#include "runtime/queue.h"

#include <string.h>

/* A device's name. Only its own driver can compile for it. */
static bool is_opencl(const char *target)
{
    return strcmp(target, "opencl") == 0 || strncmp(target, "opencl:", strlen("opencl:")) == 0;
}

/* `kernel` is NULL for the whole file. */
static ferry_status compile_both_forms(const device_record *device, const char *text,
                                       const char *kernel)
{
    const bool is_cpu = device->found.traits.device_class == FERRY_CPU;
    for (int may_alias = 1; may_alias >= 0; may_alias--) {
        const compile_request request = {
            .form = {.inputs_may_alias = may_alias, .is_wide = may_alias || is_cpu},
            .kernel = kernel};
        ferry_image image = {0};
        FERRY_TRY(ferry_compile_module(device->backend->compiler, &device->found.target, text,
                                       &request, &image));
        free(image.data);
    }
    return FERRY_OK;
}

static ferry_status compile_each_kernel(const device_record *device, const char *text)
{
    const ferry_target *target = &device->found.target;
    ferry_image outline = {0};
    FERRY_TRY(ferry_compile_module(device->backend->compiler, target, text,
                                   &(compile_request){.kernel = FILE_OUTLINE}, &outline));
    char *names, *rest;
    ferry_status status = ferry_opencl_name_functions(
        target, &(ferry_image){outline.data, ferry_code_bytes(&outline)}, &names);
    free(outline.data);
    FERRY_TRY(status);
    for (const char *name = strtok_r(names, ";", &rest); name && status == FERRY_OK;
         name = strtok_r(NULL, ";", &rest)) {
        gpu_kernel kernel;
        ferry_name_gpu_kernel(&kernel, name, strlen(name));
        status = compile_both_forms(device, text, kernel.name);
    }
    free(names);
    return status;
}

/* The driver compiles in a context, which a device gets with its first queue. */
static ferry_status compile_for_device(const char *name, const char *text)
{
    ferry_queue *queue;
    FERRY_TRY(ferry_open(name, &queue));
    const device_record *device = queue->device;
    FERRY_TRY(ferry_close(queue));
    return ferry_takes_whole_files(device) ? compile_both_forms(device, text, NULL)
                                           : compile_each_kernel(device, text);
}

ferry_status ferry_find_compiler(const char *target, const char **name)
{
    REQUIRE_POINTER(target);
    REQUIRE_POINTER(name);
    if (is_opencl(target)) {
        const ferry_device *device;
        FERRY_TRY(ferry_find_device(target, &device));
        *name = device->driver;
        return FERRY_OK;
    }
    gpu_target gpu = {0};
    FERRY_TRY(ferry_find_gpu_target(target, &gpu));
    *name = gpu.compiler_name;
    return FERRY_OK;
}

ferry_status ferry_compile(const char *target, const char *text, ferry_kernel_visitor *visit,
                           void *context)
{
    REQUIRE_POINTER(target);
    REQUIRE_POINTER(text);
    if (is_opencl(target))
        return compile_for_device(target, text);
    gpu_target gpu = {0};
    FERRY_TRY(ferry_find_gpu_target(target, &gpu));
    return ferry_compile_every_form(&gpu, text, visit, context);
}
