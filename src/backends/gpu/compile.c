/* Drives NVRTC or hipRTC. */
#include "backends/gpu/gpu.h"

#include <stdio.h>
#include <string.h>

enum { MAX_OPTIONS = 32, MAX_OPTION_BYTES = 1024 };

void ferry_gpu_add_name(char *list, size_t room, const char *name)
{
    size_t used = strlen(list);
    snprintf(list + used, room - used, "%s%s", used ? ", " : "", name);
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

static ferry_status take_image(const gpu_compiler *compiler, void *program, ferry_image *image)
{
    int error = compiler->image_bytes(program, &image->bytes);
    if (error)
        return explain(compiler, program, error);
    image->data = malloc(image->bytes);
    if (!image->data)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for compiled code");
    error = compiler->image(program, image->data);
    if (error)
        free(image->data);
    return error ? explain(compiler, program, error) : FERRY_OK;
}

ferry_status ferry_gpu_compile(const gpu_compiler *compiler, const char *options,
                               const char *source, ferry_image *image)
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
    ferry_status status =
        error ? explain(compiler, program, error) : take_image(compiler, program, image);
    if (program)
        compiler->destroy(&program);
    return status;
}
