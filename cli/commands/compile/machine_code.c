#include "machine_code.h"

#include "runtime/modules.h"

#include <string.h>

static void add_usual(const gpu_kernel *kernel, void *context)
{
    kernel_file *file = context;
    file->kernels = grow(file->kernels, ((size_t)file->kernel_count + 1) * sizeof *file->kernels);
    file->kernels[file->kernel_count++] = (compiled_kernel){.usual = *kernel};
}

static void add_crowded(const gpu_kernel *kernel, void *context)
{
    const kernel_file *file = context;
    for (int k = 0; k < file->kernel_count; k++)
        if (strcmp(file->kernels[k].usual.name, kernel->name) == 0)
            file->kernels[k].crowded = *kernel;
}

static void note_if_crowded(const gpu_kernel *kernel, void *any_is_crowded)
{
    *(bool *)any_is_crowded |= kernel->is_crowded;
}

static ferry_status compile_with(const gpu_target *target, const char *options,
                                 const kernel_file *file, bool inputs_may_alias,
                                 gpu_kernel_visitor *visit, void *context)
{
    ferry_image image;
    FERRY_TRY(
        ferry_compile_module(target->compiler, &(ferry_target){target->architecture, options, NULL},
                             &(ferry_module_){.source = file->source}, inputs_may_alias, &image));
    ferry_status status = target->list_kernels(&image, visit, context);
    free(image.data);
    return status;
}

/* For launches whose inputs may be outputs too. It is only cached, and not listed. */
static ferry_status compile_aliased_form(const gpu_target *target, const kernel_file *file)
{
    bool is_crowded = false;
    FERRY_TRY(compile_with(target, target->options, file, true, note_if_crowded, &is_crowded));
    if (!is_crowded)
        return FERRY_OK;
    return compile_with(target, target->crowded_options, file, true, note_if_crowded, &is_crowded);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const compiled_kernel *)a)->usual.name,
                  ((const compiled_kernel *)b)->usual.name);
}

ferry_status compile_kernel_file(const gpu_target *target, kernel_file *file)
{
    FERRY_TRY(compile_with(target, target->options, file, false, add_usual, file));
    FERRY_TRY(compile_aliased_form(target, file));
    if (file->kernel_count > 0)
        qsort(file->kernels, (size_t)file->kernel_count, sizeof *file->kernels, by_name);
    for (int k = 0; k < file->kernel_count; k++)
        if (file->kernels[k].usual.is_crowded)
            return compile_with(target, target->crowded_options, file, false, add_crowded, file);
    return FERRY_OK;
}
