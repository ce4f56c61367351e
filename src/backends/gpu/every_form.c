#include "backends/gpu/every_form.h"

#include "runtime/jit/bodies.h"
#include "runtime/jit/modules.h"
#include "runtime/tiles.h"

#include <string.h>

enum { MAX_LISTS = FERRY_MAX_PARAMETERS / 2 };

typedef struct {
    const gpu_target *gpu;
    const char *text;
    const ferry_image *whole_file;
    ferry_status status; /* of the kernels so far */
} job;

void ferry_free_compiled_form(compiled_form *form)
{
    free(form->image.data);
    free(form->capped.data);
}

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

static void note_limit(const gpu_kernel *kernel, void *needs_cap)
{
    *(bool *)needs_cap |= kernel->is_register_limited;
}

static ferry_status compile_form(const job *file, compile_request request, compiled_form *made)
{
    bool needs_cap = false;
    *made = (compiled_form){0};
    FERRY_TRY(compile_image(file, &request, &made->image));
    FERRY_TRY(file->gpu->list_kernels(&made->image, note_limit, &needs_cap));
    request.form.is_crowded = true;
    return needs_cap ? compile_image(file, &request, &made->capped) : FERRY_OK;
}

/* The quick form, which it gives, and the one that takes any launch. */
static ferry_status compile_both_forms(const job *file, compile_request request,
                                       compiled_form *usual)
{
    compiled_form general;
    FERRY_TRY(compile_form(file, request, usual));
    request.form = (kernel_form){.inputs_may_alias = true, .is_wide = true};
    ferry_status status = compile_form(file, request, &general);
    ferry_free_compiled_form(&general);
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
    ferry_free_compiled_form(&usual);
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

static ferry_status compile_kernel(const job *file, const char *kernel)
{
    ferry_list_record_ lists[MAX_LISTS];
    kernel_constant constants[MAX_LISTS];
    const int count = find_lists(file->whole_file, kernel, lists, constants);
    const compile_request request = {
        .kernel = kernel, .constants = constants, .constant_count = count};
    if (count == 0)
        return compile_default_versions(file, request, file->whole_file);
    /* A body that needs its constants has no general form, and that is no mistake. */
    ferry_status general = compile_with_constants(file, &request);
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

static void visit_kernel(const gpu_kernel *kernel, void *context)
{
    job *file = context;
    if (file->status == FERRY_OK)
        file->status = compile_kernel(file, kernel->name);
}

ferry_status ferry_compile_every_form(const gpu_target *gpu, const char *text, compiled_form *usual)
{
    job file = {gpu, text, &usual->image, FERRY_OK};
    FERRY_TRY(compile_both_forms(&file, (compile_request){0}, usual));
    FERRY_TRY(gpu->list_kernels(&usual->image, visit_kernel, &file));
    return file.status;
}
