/* <ferry/compile.h> */
#include "backends/gpu/every_form.h"
#include "runtime/jit/modules.h"
#include "runtime/queue.h"

#include <string.h>

/* A device's name. Only its own driver can compile for it. */
static bool is_opencl(const char *target)
{
    return strcmp(target, "opencl") == 0 || strncmp(target, "opencl:", strlen("opencl:")) == 0;
}

static ferry_status compile_on_device(const device_record *device, const char *text,
                                      bool inputs_may_alias)
{
    ferry_image image = {0};
    const bool is_cpu = device->found.traits.device_class == FERRY_CPU;
    const compile_request request = {
        .form = {.inputs_may_alias = inputs_may_alias, .is_wide = inputs_may_alias || is_cpu}};
    FERRY_TRY(ferry_compile_module(device->backend->compiler, &device->found.target, text, &request,
                                   &image));
    free(image.data);
    return FERRY_OK;
}

/* The driver compiles in a context, which a device gets with its first queue. */
static ferry_status compile_for_device(const char *name, const char *text)
{
    ferry_queue *queue;
    FERRY_TRY(ferry_open(name, &queue));
    const device_record *device = queue->device;
    FERRY_TRY(ferry_close(queue));
    FERRY_TRY(compile_on_device(device, text, true));
    return compile_on_device(device, text, false);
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

typedef struct {
    const gpu_target *gpu;
    const compiled_form *usual;
    ferry_kernel_visitor *visit;
    void *context;
} listing;

static void find_capped(const gpu_kernel *kernel, void *context)
{
    gpu_kernel *sought = context;
    if (strcmp(kernel->name, sought->name) == 0)
        *sought = *kernel;
}

static ferry_kernel_resources resources_of(const gpu_kernel *kernel)
{
    return (ferry_kernel_resources){kernel->registers, kernel->scratch_bytes, kernel->spill_bytes,
                                    kernel->max_lanes};
}

static void show_kernel(const gpu_kernel *kernel, void *context)
{
    const listing *job = context;
    gpu_kernel capped = *kernel;
    bool has_two_forms =
        kernel->is_register_limited &&
        job->gpu->list_kernels(&job->usual->capped, find_capped, &capped) == FERRY_OK;
    ferry_kernel_resources usual = resources_of(kernel), larger = resources_of(&capped);
    job->visit(kernel->name, &usual, has_two_forms ? &larger : NULL, job->context);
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
    compiled_form usual;
    ferry_status status = ferry_compile_every_form(&gpu, text, &usual);
    if (status == FERRY_OK && visit)
        status =
            gpu.list_kernels(&usual.image, show_kernel, &(listing){&gpu, &usual, visit, context});
    ferry_free_compiled_form(&usual);
    return status;
}
