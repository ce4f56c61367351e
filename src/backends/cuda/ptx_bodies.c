#include "backends/cuda/ptx_bodies.h"

#include "backends/cuda/mixed_loads.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_COUNTED_BODY = 2000, FAILURE_PARAMETER = 1 };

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

/* A parameter's name ends with its number, and is followed by an offset only in a struct. */
static int64_t loaded_parameter(instruction load)
{
    const char *end = load.operation + strcspn(load.operation, "+]\n");
    const char *number = memrchr(load.operation, '_', (size_t)(end - load.operation));
    return number && *end == ']' ? strtol(number + 1, NULL, 10) : -1;
}

/* The number of the instruction's 64-bit register that follows `skipped` others, or -1. */
static long register_in(instruction one, int skipped)
{
    const char *at = one.operation_end, *end = strchrnul(at, '\n');
    while ((at = memmem(at, (size_t)(end - at), "%rd", 3)) && skipped-- > 0)
        at++;
    return at ? strtol(at + 3, NULL, 10) : -1;
}

typedef struct {
    kernel_body body;
    const char *letters;
    bool is_used[4 * FERRY_MAX_PARAMETERS];
    long failure, global_failure; /* the registers that hold the failure record's address */
} reader;

static void count_parameter(reader *state, instruction load)
{
    const size_t place = (size_t)loaded_parameter(load);
    if (place == FAILURE_PARAMETER)
        state->failure = register_in(load, 0);
    if (place >= strcspn(state->letters, "\n") || place >= sizeof state->is_used ||
        state->letters[place] == '-')
        return;
    state->body.arrays += !state->is_used[place];
    state->is_used[place] = true;
}

/* Reporting a failure is no part of the work. */
static void count_access(reader *state, instruction access)
{
    kernel_body *body = &state->body;
    const char *address = strchr(access.operation_end, '[');
    const long base = address ? register_in((instruction){.operation_end = address}, 0) : -1;
    if (base >= 0 && (base == state->failure || base == state->global_failure))
        return;
    const int bytes = bytes_moved_by(access.operation, access.operation_end);
    body->widest_access = bytes > body->widest_access ? bytes : body->widest_access;
    if (is(access, "ld")) {
        body->loaded_bytes += bytes;
        body->loads_outputs |= !has(access.operation, access.operation_end, ".nc");
    } else {
        body->stored_bytes += bytes;
        body->is_straight &= is(access, "st");
    }
}

static kernel_body read_body(const char *kernel, const char *end)
{
    reader state = {.body.is_straight = true,
                    .letters = ferry_parameter_letters(kernel, end),
                    .failure = -1,
                    .global_failure = -1};
    kernel_body *body = &state.body;
    const char *start = kernel; /* the loop that awaits the kernel ahead is no part of the body */
    for (instruction each = next_instruction(kernel, end);
         each.operation && body->instructions < LONGEST_COUNTED_BODY;
         each = next_instruction(each.operation, end)) {
        body->instructions += !is(each, "ld.param");
        if (is(each, "ld.param"))
            count_parameter(&state, each);
        else if (is(each, "cvta.to.global") && register_in(each, 1) == state.failure)
            state.global_failure = register_in(each, 0);
        else if (is(each, "ld.global") || is(each, "st.global") || is(each, "atom") ||
                 is(each, "red"))
            count_access(&state, each);
        else if (is(each, "griddepcontrol"))
            start = each.operation;
        else if (is(each, "bra"))
            body->has_loop = body->has_loop || closes_loop(each, start);
        else if (is(each, "call") || is(each, "bar"))
            body->is_straight = false;
    }
    body->is_straight &= !body->has_loop;
    return *body;
}

static ferry_status add_note(ferry_image *image, const char *name, kernel_body body)
{
    const size_t length = strcspn(name, "("), room = length + 128;
    char *larger = realloc(image->data, image->bytes + room);
    if (!larger)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for compiled code");
    image->data = larger;
    image->bytes += (size_t)snprintf(
        larger + image->bytes, room, BODY_NOTE_MARK "%.*s %d %d %d %d %d %d %d %d\n", (int)length,
        name, body.instructions, body.arrays, body.widest_access, body.loaded_bytes,
        body.stored_bytes, body.loads_outputs, body.is_straight, body.has_loop);
    return FERRY_OK;
}

ferry_status ferry_note_ptx_bodies(const char *ptx, ferry_image *image)
{
    for (const char *kernel = ptx; (kernel = strstr(kernel, ".entry "));) {
        const char *end = strstr(kernel, "\n}\n");
        end = end ? end : strchr(kernel, '\0');
        if (has(kernel, end, "// ferry-for"))
            FERRY_TRY(add_note(image, kernel + strlen(".entry "), read_body(kernel, end)));
        kernel = end;
    }
    return FERRY_OK;
}
