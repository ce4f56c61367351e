/* Drives NVRTC or hipRTC. */
#include "backends/gpu/fast_math.h"
#include "backends/gpu/gpu.h"

#include <stdio.h>
#include <string.h>

enum { MAX_OPTIONS = 32, MAX_OPTION_BYTES = 1024 };

void ferry_gpu_add_name(char *list, size_t room, const char *name)
{
    size_t used = strlen(list);
    snprintf(list + used, room - used, "%s%s", used ? ", " : "", name);
}

gpu_options ferry_gpu_options_for(const char *source, const char *usual, const char *fast)
{
    gpu_options options;
    if (strstr(source, "\n#define FERRY_FAST_MATH_ 1\n"))
        snprintf(options.text, sizeof options.text, "%s %s -DFERRY_FAST_MATH_=1", usual, fast);
    else
        snprintf(options.text, sizeof options.text, "%s", usual);
    return options;
}

static ferry_status explain(const gpu_compiler *compiler, void *program, int error)
{
    size_t bytes = 0;
    char *log = program && compiler->log_bytes(program, &bytes) == 0 ? calloc(bytes + 1, 1) : NULL;
    if (log)
        compiler->log(program, log);
    ferry_fail(FERRY_ERROR_COMPILE, "the kernel file did not compile (%s):\n%s",
               compiler->error_text(error), log ? log : "");
    free(log);
    return FERRY_ERROR_COMPILE;
}

static ferry_status take(const gpu_compiler *compiler, void *program,
                         int (*count)(void *program, size_t *bytes),
                         int (*copy)(void *program, char *data), ferry_image *output)
{
    int error = count(program, &output->bytes);
    if (error)
        return explain(compiler, program, error);
    output->data = calloc(output->bytes + 1, 1);
    if (!output->data)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for compiled code");
    error = copy(program, output->data);
    if (error)
        free(output->data);
    return error ? explain(compiler, program, error) : FERRY_OK;
}

static ferry_status take_outputs(const gpu_compiler *compiler, void *program, ferry_image *image,
                                 ferry_image *assembly)
{
    FERRY_TRY(take(compiler, program, compiler->image_bytes, compiler->image, image));
    ferry_status status =
        assembly ? take(compiler, program, compiler->assembly_bytes, compiler->assembly, assembly)
                 : FERRY_OK;
    if (status != FERRY_OK)
        free(image->data);
    return status;
}

ferry_status ferry_gpu_compile(const gpu_compiler *compiler, const char *options,
                               const char *source, ferry_image *image, ferry_image *assembly)
{
    char words[MAX_OPTION_BYTES], *rest;
    const char *list[MAX_OPTIONS];
    int count = 0;
    snprintf(words, sizeof words, "%s", options);
    for (char *word = strtok_r(words, " ", &rest); word && count < MAX_OPTIONS;
         word = strtok_r(NULL, " ", &rest))
        list[count++] = word;

    void *program = NULL;
    int error = compiler->create(&program, source, "kernels", 0, NULL, NULL);
    if (!error)
        error = compiler->compile(program, count, list);
    ferry_status status = error ? explain(compiler, program, error)
                                : take_outputs(compiler, program, image, assembly);
    if (program)
        compiler->destroy(&program);
    return status;
}
