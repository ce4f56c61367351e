#include "backends/cuda/externs.h"

#include <stdio.h>
#include <string.h>

/* Its declaration aside, PTX names a variable as an operand. */
static bool is_used(const char *ptx, const char *name, size_t length)
{
    int mentions = 0;
    for (const char *at = ptx + 1, *end = strchr(at, '\0');
         (at = memmem(at, (size_t)(end - at), name, length)); at += length)
        mentions += strchr(" [(", at[-1]) && strchr(";[]+)", at[length]);
    return mentions > 1;
}

/* The next variable of zeros that a kernel uses. They are declared as ".global ... NAME;" or
 * ".global ... NAME[BYTES];", and NVRTC's own have mangled names. */
static const char *next_used_zeros(const char *ptx, const char **at, size_t *length)
{
    while ((*at = strstr(*at, "\n.global "))) {
        size_t line = strcspn(++*at, "\n");
        const char *name = (const char *)memrchr(*at, ' ', line) + 1;
        *length = strcspn(name, "[;");
        if (!memchr(*at, '=', line) && strncmp(name, "_Z", 2) != 0 && is_used(ptx, name, *length))
            return name;
    }
    return NULL;
}

/* Each error is a line "FILE(LINE): error: extern declaration of the entity NAME is ...". */
static ferry_status refuse_if_listed(const char *errors, const char *name, size_t length)
{
    char words[300];
    snprintf(words, sizeof words, ": error: extern declaration of the entity %.*s is", (int)length,
             name);
    const char *end = strstr(errors, words), *place = end;
    while (place && place > errors && place[-1] != '\n')
        place--;
    /* A list that was cut short may have held it. */
    if (!end && strstr(errors, "detected in the compilation"))
        return FERRY_OK;
    return ferry_fail(
        FERRY_ERROR_COMPILE,
        "%.*s%sa kernel uses the extern variable `%.*s`, which only the host has. Pass "
        "it as a parameter, or define it with FERRY_CONSTANT",
        end ? (int)(end - place) : 0, end ? place : "", end ? ": " : "", (int)length, name);
}

/* A table may really hold zeros, so the compiler is asked which variables are extern. */
ferry_status ferry_refuse_used_externs(const gpu_compiler *compiler, const char *options,
                                       const char *source, const char *ptx)
{
    size_t length;
    const char *at = ptx, *name = next_used_zeros(ptx, &at, &length);
    if (!name)
        return FERRY_OK;
    char strict[512];
    snprintf(strict, sizeof strict, "%s --diag-error=20044", options);
    ferry_image image;
    ferry_status status = ferry_gpu_compile(compiler, strict, source, &image, NULL);
    if (status == FERRY_OK)
        free(image.data);
    if (status != FERRY_ERROR_COMPILE)
        return status;
    for (; name; name = next_used_zeros(ptx, &at, &length))
        FERRY_TRY(refuse_if_listed(ferry_error(), name, length));
    return FERRY_OK;
}
