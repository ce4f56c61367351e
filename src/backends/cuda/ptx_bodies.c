#include "backends/cuda/ptx_bodies.h"

#include "backends/gpu/body_notes.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_COUNTED_BODY = 2000 };

static bool has(const char *from, const char *end, const char *text)
{
    return memmem(from, (size_t)(end - from), text, strlen(text));
}

/* The operation ends with its type, such as .f32, and may have a .v2 or .v4 before that. */
static int bytes_moved_by(const char *operation, const char *end)
{
    const char *type = memrchr(operation, '.', (size_t)(end - operation));
    const int count = has(operation, end, ".v4") ? 4 : has(operation, end, ".v2") ? 2 : 1;
    return type ? count * (int)strtol(type + 2, NULL, 10) / 8 : 0;
}

typedef struct {
    const char *operation, *operation_end;
    bool is_conditional;
} instruction;

static bool is(instruction one, const char *operation)
{
    return strncmp(one.operation, operation, strlen(operation)) == 0;
}

/* The first on a later line than `from`. Its operation is NULL if there is none ahead of `end`. */
static instruction next_instruction(const char *from, const char *end)
{
    while ((from = strchr(from, '\n')) && ++from < end) {
        const char *operation = from + strspn(from, " \t");
        const bool is_conditional = *operation == '@';
        if (is_conditional)
            operation += strcspn(operation, " \t\n") + 1;
        if (operation != from && *operation >= 'a' && *operation <= 'z')
            return (instruction){operation, operation + strcspn(operation, " \t;\n"),
                                 is_conditional};
    }
    return (instruction){0};
}

/* NULL unless the branch's label stands in this part of the text. */
static const char *find_target(instruction branch, const char *from, const char *end)
{
    const char *label = branch.operation_end + strspn(branch.operation_end, " \t");
    char definition[128];
    snprintf(definition, sizeof definition, "\n%.*s:", (int)strcspn(label, ";\n"), label);
    return memmem(from, (size_t)(end - from), definition, strlen(definition));
}

/* Rare code stands at a kernel's end and branches back too, but nothing leads to it from there. */
static bool closes_loop(instruction branch, const char *kernel)
{
    const char *furthest = find_target(branch, kernel, branch.operation);
    if (!furthest)
        return false;
    for (instruction each = next_instruction(furthest, branch.operation);
         each.operation && each.operation < branch.operation;
         each = next_instruction(each.operation, branch.operation)) {
        const char *target =
            is(each, "bra") ? find_target(each, each.operation, branch.operation) : NULL;
        furthest = target && target > furthest ? target : furthest;
        if (!each.is_conditional && (is(each, "bra") || is(each, "ret")) &&
            furthest < each.operation)
            return false;
    }
    return true;
}

static kernel_body read_body(const char *kernel, const char *end)
{
    kernel_body body = {.is_straight = true};
    for (instruction each = next_instruction(kernel, end);
         each.operation && body.instructions < LONGEST_COUNTED_BODY;
         each = next_instruction(each.operation, end)) {
        body.instructions += !is(each, "ld.param");
        if (is(each, "ld.global"))
            body.loaded_bytes += bytes_moved_by(each.operation, each.operation_end);
        if (is(each, "call") || is(each, "bar") ||
            (is(each, "bra") && body.is_straight && closes_loop(each, kernel)))
            body.is_straight = false;
    }
    return body;
}

ferry_status ferry_note_ptx_bodies(const char *ptx, ferry_image *image)
{
    for (const char *kernel = ptx; (kernel = strstr(kernel, ".entry "));) {
        const char *name = kernel + strlen(".entry "), *end = strstr(kernel, "\n}\n");
        end = end ? end : strchr(kernel, '\0');
        FERRY_TRY(ferry_note_body(image, name, strcspn(name, "("), read_body(kernel, end)));
        kernel = end;
    }
    return FERRY_OK;
}
