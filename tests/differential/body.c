/* Floating-point values are only added, and multiplied by powers of two, so that fusing a product
 * with a sum changes no bit. Integers are unsigned. */
#include "body.h"

#include "support/support.h"

#include <stdio.h>

enum { LOCAL_LENGTH = 4, MAX_NESTING = 2 };

int pick_below(body *state, int limit)
{
    return (int)random_below(&state->random, limit);
}

static bool uses(body *state, unsigned feature, int one_in)
{
    return state->features & feature && pick_below(state, one_in) == 0;
}

/* An expression from 0 to limit - 1. */
static void write_choice(body *state, int limit)
{
    if (state->loop_depth && pick_below(state, 2))
        printf("k%d %% %d", pick_below(state, state->loop_depth), limit);
    else if (uses(state, GATHERS, 6))
        printf("order[i] %% %d", limit);
    else if (!uses(state, RUN_TIME_SLOTS, 2))
        printf("%d", pick_below(state, limit));
    else if (limit < state->slots)
        printf("axis %% %d", limit);
    else if (pick_below(state, 2))
        printf("axis");
    else
        printf("%d - axis", limit - 1);
}

static void write_slot(body *state, const char *array)
{
    int pitch = state->slots + state->has_spare_slot;
    printf("%s[", array);
    switch (state->layout) {
    case INTERLEAVED:
        printf("%d * i + ", pitch);
        break;
    case RUN_TIME_PITCH:
        printf("pitch * i + ");
        break;
    case REVERSED:
        printf("%d * (n - 1 - i) + ", pitch);
        break;
    case PERMUTED:
        printf("%d * order[i] + ", pitch);
        break;
    default:
        printf("i + n * ");
        break;
    }
    printf("(");
    write_choice(state, state->slots);
    printf(")]");
}

static void write_indexed(body *state, const char *array)
{
    printf("%s[", array);
    write_choice(state, state->slots > LOCAL_LENGTH ? state->slots : LOCAL_LENGTH);
    printf("]");
}

static void write_variable(body *state)
{
    if (uses(state, LOCAL_ARRAY, 3))
        write_indexed(state, "local");
    else if (uses(state, LOCAL_STRUCT, 4))
        write_indexed(state, "held.at");
    else if (uses(state, LOCAL_STRUCT, 4))
        printf("held.single");
    else if (pick_below(state, 6) == 0)
        printf("value");
    else if (state->spares_outputs)
        write_slot(state, "x");
    else
        write_slot(state, pick_below(state, 2) ? "a" : "b");
}

static void write_operand(body *state)
{
    int kind = pick_below(state, 8);
    if (!state->spares_outputs && uses(state, SELECTIONS, 6))
        write_slot(state, pick_below(state, 2) ? "(axis ? a : x)" : "(i % 3 ? x : b)");
    else if (uses(state, GATHERS, 5))
        printf("table[order[i]]");
    else if (kind == 0)
        printf("table[i + %d]", pick_below(state, 3));
    else if (kind == 1)
        printf("%d", 1 + pick_below(state, 9));
    else if (kind < 4)
        write_slot(state, "x");
    else
        write_variable(state);
}

static void write_condition(body *state)
{
    if (pick_below(state, 5) == 0) {
        printf("i %% %d != 1", 2 + pick_below(state, 3));
        return;
    }
    write_variable(state);
    printf(pick_below(state, 2) ? " < " : " >= ");
    write_operand(state);
}

static void write_expression(body *state, int depth)
{
    if (depth == 0 || pick_below(state, 3) == 0) {
        write_operand(state);
        return;
    }
    printf("(T)(");
    if (uses(state, SELECTIONS, 3)) {
        write_condition(state);
        printf(" ? ");
        write_expression(state, depth - 1);
        printf(" : ");
    } else if (pick_below(state, 3) == 0) {
        printf("%d * ", 2 << pick_below(state, 2));
    } else {
        write_expression(state, depth - 1);
        printf(" %c ", "+-^"[pick_below(state, state->is_floating ? 2 : 3)]);
    }
    write_expression(state, depth - 1);
    printf(")");
}

static void write_assignment(body *state)
{
    write_variable(state);
    int kind = pick_below(state, 5);
    if (kind == 0) {
        printf(" *= %d;\n", 2 << pick_below(state, 2));
        return;
    }
    printf(kind < 3 ? " += " : kind == 3 ? " -= " : " = ");
    write_expression(state, pick_below(state, 3));
    printf(";\n");
}

static void write_statements(body *state, int count, int nesting);

static void write_block(body *state, int nesting)
{
    printf("{\n");
    write_statements(state, 1 + pick_below(state, 3), nesting + 1);
    printf("}\n");
}

static void write_branch(body *state, int nesting)
{
    printf("if (");
    write_condition(state);
    printf(") ");
    if (pick_below(state, 5) == 0) {
        printf(state->loop_depth && pick_below(state, 2) ? "break;\n" : "continue;\n");
        return;
    }
    write_block(state, nesting);
    if (pick_below(state, 2)) {
        printf("else ");
        write_block(state, nesting);
    }
}

static void write_inner_loop(body *state, int nesting)
{
    int k = state->loop_depth++, kind = pick_below(state, 3);
    if (kind == 0)
        printf("for (int k%d = 0; k%d <= depth; k%d++) ", k, k, k);
    else
        printf("%sfor (int k%d = 0; k%d < %d; k%d++) ", kind == 1 ? "FERRY_UNROLL " : "", k, k,
               2 + pick_below(state, 3), k);
    write_block(state, nesting);
    state->loop_depth--;
}

static void write_call(body *state)
{
    if (uses(state, LOCAL_STRUCT, 2)) {
        printf("held = NAMED(rotated)(held, axis);\n");
        return;
    }
    printf("NAMED(exchange)(&");
    write_slot(state, "a");
    printf(", &");
    write_slot(state, "b");
    printf(", &value);\n");
}

static void write_statements(body *state, int count, int nesting)
{
    for (int k = 0; k < count; k++) {
        if (nesting < MAX_NESTING && uses(state, BRANCHES, 3))
            write_branch(state, nesting);
        else if (nesting < MAX_NESTING && uses(state, INNER_LOOPS, 3))
            write_inner_loop(state, nesting);
        else if (uses(state, CALLS, 3))
            write_call(state);
        else
            write_assignment(state);
    }
}

static void write_elements(body *state)
{
    for (int k = 0; k < LOCAL_LENGTH || k < state->slots; k++) {
        printf("(T)(%d * ", 1 << k % 3);
        write_slot(state, k % 2 ? "a" : "x");
        printf(" + %d), ", k);
    }
}

static void write_store(body *state, const char *array)
{
    write_slot(state, array);
    printf(state->spares_outputs ? " = (T)(value + " : " += (T)(value + ");
    write_slot(state, "x");
    printf(");\n");
}

/* A second store loads x after the first, which shows a wrong `restrict`. */
static void write_short_statements(body *state)
{
    if (state->features & INNER_LOOPS)
        printf("for (int k%d = 0; k0 <= depth + 2; k0++)\n", state->loop_depth++);
    printf(state->loop_depth ? "value += table[i + k0] + " : "value += ");
    write_expression(state, pick_below(state, 3));
    printf(";\n");
    state->loop_depth = 0;
    if (state->features & BRANCHES) {
        printf("if (");
        write_condition(state);
        printf(") continue;\n");
    }
    write_store(state, "a");
    if (pick_below(state, 2))
        write_store(state, pick_below(state, 2) ? "a" : "b");
}

void write_body(body *state, const char *start)
{
    printf("T value = (T)(%s);\n", start);
    if (state->is_short) {
        write_short_statements(state);
        return;
    }
    if (state->features & LOCAL_ARRAY) {
        printf("T local[] = {");
        write_elements(state);
        printf("};\n");
    }
    if (state->features & LOCAL_STRUCT) {
        printf("NAMED(record) held = {value, {");
        write_elements(state);
        printf("}};\n");
    }
    write_statements(state, 2 + pick_below(state, 6), 0);
    /* Whatever the statements did, it shows in memory. */
    printf("value += ");
    write_variable(state);
    printf(";\n");
    if (state->features & (LOCAL_ARRAY | LOCAL_STRUCT)) {
        write_slot(state, "b");
        printf(" += ");
        write_indexed(state, state->features & LOCAL_ARRAY ? "local" : "held.at");
        printf(";\n");
    }
    write_slot(state, "a");
    printf(" += value;\n");
}
