/* <ferry/compile.h> */
#include "backends/cuda/nvrtc.h"
#include "backends/hip/hiprtc.h"
#include "runtime/jit/modules.h"
#include "runtime/queue.h"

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

ferry_status ferry_find_compiler(const char *target, const char **name)
{
    REQUIRE_POINTER(target);
    REQUIRE_POINTER(name);
    gpu_target gpu = {0};
    FERRY_TRY(ferry_find_gpu_target(target, &gpu));
    *name = gpu.compiler_name;
    return FERRY_OK;
}

/* A file's machine code, and the same with fewer registers if any kernel is register-limited. */
typedef struct {
    gpu_target gpu;
    ferry_image usual, capped;
    bool needs_cap;
    ferry_kernel_visitor *visit;
    void *context;
} compilation;

static void note_limit(const gpu_kernel *kernel, void *context)
{
    ((compilation *)context)->needs_cap |= kernel->is_register_limited;
}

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
    const compilation *job = context;
    gpu_kernel capped = *kernel;
    bool has_two_forms = kernel->is_register_limited &&
                         job->gpu.list_kernels(&job->capped, find_capped, &capped) == FERRY_OK;
    ferry_kernel_resources usual = resources_of(kernel), larger = resources_of(&capped);
    job->visit(kernel->name, &usual, has_two_forms ? &larger : NULL, job->context);
}

static ferry_status compile_images(compilation *job, const char *text, bool inputs_may_alias)
{
    const gpu_target *gpu = &job->gpu;
    const compile_request request = {.form = {inputs_may_alias, inputs_may_alias}};
    ferry_target target = {gpu->architecture, gpu->options, NULL};
    FERRY_TRY(ferry_compile_module(gpu->compiler, &target, text, &request, &job->usual));
    FERRY_TRY(gpu->list_kernels(&job->usual, note_limit, job));
    target.options = gpu->large_team_options;
    if (job->needs_cap)
        FERRY_TRY(ferry_compile_module(gpu->compiler, &target, text, &request, &job->capped));
    return job->visit ? gpu->list_kernels(&job->usual, show_kernel, job) : FERRY_OK;
}

static ferry_status compile_form(compilation job, const char *text, bool inputs_may_alias)
{
    ferry_status status = compile_images(&job, text, inputs_may_alias);
    free(job.usual.data);
    free(job.capped.data);
    return status;
}

ferry_status ferry_compile(const char *target, const char *text, ferry_kernel_visitor *visit,
                           void *context)
{
    REQUIRE_POINTER(target);
    REQUIRE_POINTER(text);
    gpu_target gpu = {0};
    FERRY_TRY(ferry_find_gpu_target(target, &gpu));
    FERRY_TRY(compile_form((compilation){.gpu = gpu}, text, true));
    return compile_form((compilation){.gpu = gpu, .visit = visit, .context = context}, text, false);
}
