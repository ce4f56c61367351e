#include "backends/opencl/dialects.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What NVIDIA's driver and Oclgrind call the text that they were given. */
static const char *const source_names[] = {"<kernel>:", "input.cl:"};

static const char *next_line(const char *text)
{
    const char *end = strchrnul(text, '\n');
    return *end ? end + 1 : end;
}

static void print_place(FILE *out, const char *source, long wanted)
{
    const char *file = "";
    long line = 1;
    for (long passed = 1; passed < wanted && *source; passed++, source = next_line(source)) {
        line++;
        if (strncmp(source, "#line ", strlen("#line ")) == 0) {
            char *rest;
            line = strtol(source + strlen("#line "), &rest, 10);
            file = strncmp(rest, " \"", 2) == 0 ? rest + 2 : file;
        }
    }
    fprintf(out, "%.*s:%ld", (int)strcspn(file, "\"\n"), file, line);
}

char *ferry_opencl_restore_places(const char *log, const char *source)
{
    char *restored = NULL;
    size_t bytes;
    FILE *out = open_memstream(&restored, &bytes);
    if (!out)
        return NULL;
    for (; *log; log = next_line(log)) {
        for (size_t k = 0; k < sizeof source_names / sizeof *source_names; k++) {
            if (strncmp(log, source_names[k], strlen(source_names[k])) == 0) {
                char *rest;
                print_place(out, source, strtol(log + strlen(source_names[k]), &rest, 10));
                log = rest;
            }
        }
        fwrite(log, 1, (size_t)(next_line(log) - log), out);
    }
    fclose(out);
    return restored;
}

char *ferry_opencl_name_variadics(const char *source)
{
    static const char name[] = "__VA_ARGS__";
    size_t bytes = strlen(source) + 1;
    for (const char *at = source; (at = strstr(at, "...")); at++)
        bytes += strlen(name);
    char *changed = malloc(bytes), *out = changed;
    if (!changed)
        return NULL;
    for (const char *at = source; (at = strstr(at, "define ")); at++) {
        const char *list = at + strlen("define ");
        list += strcspn(list, "( \t\n");
        const char *dots = list + strcspn(list, ".)"), *before = dots - 1;
        while (*list == '(' && strchr(" \t\n\\", *before))
            before--;
        if (*list == '(' && strncmp(dots, "...", 3) == 0 && strchr("(,", *before)) {
            out = stpcpy(mempcpy(out, source, (size_t)(dots - source)), name);
            at = source = dots;
        }
    }
    stpcpy(out, source);
    return changed;
}
