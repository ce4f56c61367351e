#include "backends/opencl/dialects.h"

#include <ctype.h>
#include <limits.h>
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

/* The text after `prefix` and a line number, or NULL if it does not start with those. */
static const char *take_line_number(const char *text, const char *prefix, long *line)
{
    size_t length = strlen(prefix);
    if (strncmp(text, prefix, length) != 0 || !isdigit((unsigned char)text[length]))
        return NULL;
    char *rest;
    long number = strtol(text + length, &rest, 10);
    if (number > INT_MAX)
        return NULL;
    *line = number;
    return rest;
}

static void print_place(FILE *out, const char *source, long wanted)
{
    const char *file = "";
    long line = 1;
    for (long passed = 1; passed < wanted && *source; passed++, source = next_line(source)) {
        line++;
        const char *rest = take_line_number(source, "#line ", &line);
        if (rest && strncmp(rest, " \"", 2) == 0)
            file = rest + 2;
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
            long line;
            const char *rest = take_line_number(log, source_names[k], &line);
            if (rest) {
                print_place(out, source, line);
                log = rest;
                break;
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
