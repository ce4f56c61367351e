#include "backends/gpu/every_form.h"

#include "runtime/jit/bodies.h"
#include "runtime/jit/modules.h"
#include "runtime/tiles.h"

#include <string.h>

enum { MAX_LISTS = FERRY_MAX_PARAMETERS / 2 };

typedef struct {
    const gpu_target *gpu;
    const char *text;
    ferry_image outline;
    ferry_kernel_visitor *visit;
    void *context;
} job;

typedef struct {
    ferry_image image;
    gpu_kernel kernel, capped; /* the latter with fewer registers, if those limit the former */
} compiled_form;

static ferry_status compile_image(const job *file, const compile_request *request,
                                  ferry_image *image)
{
    const gpu_target *gpu = file->gpu;
    ferry_target target = {gpu->architecture, gpu->options, NULL};
    char options[OPTIONS_BYTES];
    ferry_suit_options(gpu->compiler, *gpu->large_team_options ? gpu->large_team_options : NULL,
                       &request->form, options, &target);
    ferry_status status = ferry_compile_module(gpu->compiler, &target, file->text, request, image);
    if (status != FERRY_OK)
        *image = (ferry_image){0};
    return status;
}

static void copy_kernel(const gpu_kernel *kernel, void *copy)
{
    *(gpu_kernel *)copy = *kernel;
}

/* The caller frees the image, even after a failure. */
static ferry_status compile_form(const job *file, compile_request request, compiled_form *made)
{
    *made = (compiled_form){0};
    FERRY_TRY(compile_image(file, &request, &made->image));
    FERRY_TRY(file->gpu->list_kernels(&made->image, copy_kernel, &made->kernel));
    if (!made->kernel.is_register_limited)
        return FERRY_OK;
    ferry_image capped;
    request.form.is_crowded = true;
    FERRY_TRY(compile_image(file, &request, &capped));
    ferry_status status = file->gpu->list_kernels(&capped, copy_kernel, &made->capped);
    free(capped.data);
    return status;
}

/* The quick form, which it gives, and the one that takes any launch. */
static ferry_status compile_both_forms(const job *file, compile_request request,
                                       compiled_form *usual)
{
    compiled_form general;
    FERRY_TRY(compile_form(file, request, usual));
    request.form = (kernel_form){.inputs_may_alias = true, .is_wide = true};
    ferry_status status = compile_form(file, request, &general);
    free(general.image.data);
    return status;
}

static ferry_status compile_default_versions(const job *file, compile_request request,
                                             const ferry_image *usual)
{
    kernel_form forms[MAX_DEFAULT_VERSIONS];
    const size_t code_bytes = ferry_code_bytes(usual);
    const kernel_body body = ferry_find_body((const char *)usual->data + code_bytes,
                                             usual->bytes - code_bytes, request.kernel);
    for (int k = ferry_list_default_versions(body, forms) - 1; k >= 0; k--) {
        ferry_image image;
        request.form = forms[k];
        FERRY_TRY(compile_image(file, &request, &image));
        free(image.data);
    }
    return FERRY_OK;
}

static ferry_status compile_with_constants(const job *file, const compile_request *request)
{
    compiled_form usual;
    ferry_status status = compile_both_forms(file, *request, &usual);
    if (status == FERRY_OK)
        status = compile_default_versions(file, *request, &usual.image);
    free(usual.image.data);
    return status;
}

/* The lowering leaves a record of each list in the machine code. */
static int find_lists(const ferry_image *image, const char *kernel, ferry_list_record_ *lists,
                      kernel_constant *constants)
{
    char heading[sizeof lists->heading];
    const size_t length = (size_t)snprintf(heading, sizeof heading, FERRY_LIST_MARK_ "%s ", kernel);
    const char *at = image->data, *end = at + image->bytes;
    int count = 0;
    for (; count < MAX_LISTS && (at = memmem(at, (size_t)(end - at), heading, length)) &&
           (size_t)(end - at) >= sizeof *lists;
         at += sizeof *lists, count++) {
        memcpy(&lists[count], at, sizeof *lists);
        constants[count] =
            (kernel_constant){lists[count].heading + length, true, NULL, sizeof(int)};
    }
    return count;
}

static ferry_kernel_resources resources_of(const gpu_kernel *kernel)
{
    return (ferry_kernel_resources){kernel->registers, kernel->scratch_bytes, kernel->spill_bytes,
                                    kernel->max_lanes};
}

/* With the first value of each list. */
static ferry_status show_kernel(const job *file, const char *kernel)
{
    ferry_list_record_ lists[MAX_LISTS];
    kernel_constant constants[MAX_LISTS];
    const int count = find_lists(&file->outline, kernel, lists, constants);
    for (int k = 0; k < count; k++)
        constants[k].value = &lists[k].values[0];
    compiled_form made;
    ferry_status status = compile_form(
        file, (compile_request){.kernel = kernel, .constants = constants, .constant_count = count},
        &made);
    free(made.image.data);
    FERRY_TRY(status);
    const ferry_kernel_resources usual = resources_of(&made.kernel),
                                 capped = resources_of(&made.capped);
    file->visit(kernel, &usual, made.kernel.is_register_limited ? &capped : NULL, file->context);
    return FERRY_OK;
}

static ferry_status compile_kernel(const job *file, const char *kernel)
{
    ferry_list_record_ lists[MAX_LISTS];
    kernel_constant constants[MAX_LISTS];
    const int count = find_lists(&file->outline, kernel, lists, constants);
    const compile_request request = {
        .kernel = kernel, .constants = constants, .constant_count = count};
    const ferry_status general = compile_with_constants(file, &request);
    if (count == 0)
        return general;
    /* A body that needs its constants has no general form, and that is no mistake. */
    FERRY_TRY(general == FERRY_ERROR_COMPILE ? FERRY_OK : general);
    for (int64_t combination = 0;; combination++) {
        int64_t rest = combination;
        for (int k = 0; k < count; rest /= lists[k++].count)
            constants[k].value = &lists[k].values[rest % lists[k].count];
        if (rest > 0)
            return FERRY_OK;
        FERRY_TRY(compile_with_constants(file, &request));
    }
}

typedef struct {
    job *file;
    ferry_status (*step)(const job *file, const char *kernel);
    ferry_status status; /* of the kernels so far */
} pass;

static void take_step(const gpu_kernel *kernel, void *context)
{
    pass *so_far = context;
    if (so_far->status == FERRY_OK)
        so_far->status = so_far->step(so_far->file, kernel->name);
}

static ferry_status for_each_kernel(job *file,
                                    ferry_status (*step)(const job *file, const char *kernel))
{
    pass so_far = {file, step, FERRY_OK};
    FERRY_TRY(file->gpu->list_kernels(&file->outline, take_step, &so_far));
    return so_far.status;
}

ferry_status ferry_compile_every_form(const gpu_target *gpu, const char *text,
                                      ferry_kernel_visitor *visit, void *context)
{
    job file = {.gpu = gpu, .text = text, .visit = visit, .context = context};
    FERRY_TRY(compile_image(&file, &(compile_request){.kernel = FILE_OUTLINE}, &file.outline));
    ferry_status status = for_each_kernel(&file, compile_kernel);
    if (status == FERRY_OK && visit)
        status = for_each_kernel(&file, show_kernel);
    free(file.outline.data);
    return status;
}
