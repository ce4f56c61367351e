#include "backends/cuda/mixed_loads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a register's value may come from, as bits. */
enum { AN_INPUT = 1, ANYTHING_ELSE = 2 };

typedef struct {
    int value; /* of the register itself */
    int base;  /* of the address in device memory that it holds; 0 if it holds none */
} origin;

typedef struct {
    const char *parameters; /* their letters */
    origin *registers;
    size_t count;
    bool changed, found;
} analysis;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The next 64-bit register ahead of `end`, or NULL. */
static origin *next_register(const analysis *state, const char **at, const char *end)
{
    const char *name = memmem(*at, (size_t)(end - *at), "%rd", 3);
    if (!name)
        return NULL;
    *at = name + 3;
    size_t number = strtoul(*at, NULL, 10);
    return number < state->count ? &state->registers[number] : NULL;
}

static void join(analysis *state, int *known, int source)
{
    state->changed |= (source & ~*known) != 0;
    *known |= source;
}

/* The operand is [KERNEL_param_N]. */
static char letter_of(const analysis *state, const char *at, const char *end)
{
    const char *number = memrchr(at, '_', (size_t)(end - at));
    size_t place = number ? strtoul(number + 1, NULL, 10) : SIZE_MAX;
    return place < strcspn(state->parameters, "\n") ? state->parameters[place] : '-';
}

static void follow_instruction(analysis *state, const char *at, const char *end)
{
    at += strspn(at, " \t");
    if (*at == '@')
        at += strcspn(at, " \t\n") + 1;
    const char *operation = at, *address = memchr(at, '[', (size_t)(end - at));
    if (starts_with(operation, "ld.global.nc") && address) {
        const origin *from = next_register(state, &address, end);
        state->found |= from && from->base & ANYTHING_ELSE;
    }
    const char *first_operand = at + strcspn(at, "%\n");
    origin *result = next_register(state, &at, address ? address : end);
    if (!result || at != first_operand + 3)
        return;
    bool only_copies = starts_with(operation, "selp") || starts_with(operation, "mov");
    const int letter = starts_with(operation, "ld.param") ? letter_of(state, at, end) : '-';
    if (letter == 'I' || letter == 'P')
        join(state, &result->base, letter == 'I' ? AN_INPUT : ANYTHING_ELSE);
    if (letter == 'i')
        join(state, &result->value, AN_INPUT);
    else if (!only_copies)
        join(state, &result->value, ANYTHING_ELSE);
    for (const origin *source; !address && (source = next_register(state, &at, end));) {
        join(state, &result->value, source->value);
        join(state, &result->base,
             starts_with(operation, "cvta.to.global") ? source->value : source->base);
    }
}

const char *ferry_parameter_letters(const char *kernel, const char *end)
{
    static const char mark[] = "// parameters: ";
    const char *line = memmem(kernel, (size_t)(end - kernel), mark, strlen(mark));
    return line ? line + strlen(mark) : "";
}

/* The order of the instructions does not matter, so they are read until nothing changes. */
static ferry_status search_kernel(const char *kernel, const char *end, bool *found)
{
    const char *declaration = memmem(kernel, (size_t)(end - kernel), "%rd<", 4);
    const char *letters = ferry_parameter_letters(kernel, end);
    if (!declaration || !*letters)
        return FERRY_OK;
    analysis state = {
        .parameters = letters, .count = strtoul(declaration + 4, NULL, 10), .changed = true};
    state.registers = calloc(state.count, sizeof *state.registers);
    if (!state.registers)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to read a kernel's PTX");
    while (state.changed && !state.found) {
        state.changed = false;
        for (const char *line = strchrnul(declaration, '\n'); line < end;) {
            const char *line_end = strchrnul(++line, '\n');
            follow_instruction(&state, line, line_end);
            line = line_end;
        }
    }
    free(state.registers);
    *found = state.found;
    return FERRY_OK;
}

static ferry_status write_directives(const char *ptx, FILE *directives)
{
    for (const char *kernel = ptx; (kernel = strstr(kernel, ".entry "));) {
        const char *name = kernel + strlen(".entry "), *end = strstr(kernel, "\n}\n");
        bool found = false;
        end = end ? end : strchr(kernel, '\0');
        FERRY_TRY(search_kernel(kernel, end, &found));
        if (found)
            fprintf(directives, "#define %.*s_is_plain_ FERRY_PLAIN_\n", (int)strcspn(name, "("),
                    name);
        kernel = end;
    }
    return FERRY_OK;
}

ferry_status ferry_mend_mixed_loads(const char *source, const char *ptx, char **mended)
{
    size_t bytes = 0;
    FILE *text = open_memstream(mended, &bytes);
    if (!text)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a kernel file's text");
    ferry_status status = write_directives(ptx, text);
    bool is_changed = ftell(text) > 0,
         is_lost = (is_changed && fputs(source, text) < 0) || ferror(text);
    if ((fclose(text) != 0 || is_lost || !*mended) && status == FERRY_OK)
        status = ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a kernel file's text");
    if (status != FERRY_OK || !is_changed) {
        free(*mended);
        *mended = NULL;
    }
    return status;
}
