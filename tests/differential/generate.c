/* generate-kernels FIRST COUNT writes a kernel file with the kernels of those seeds. A kernel
 * depends on its own seed alone, and consecutive seeds go through all the forms. Those from
 * FIRST_SHORT_SEED on have FERRY_FOR and a short body, for which a GPU has further versions. */
#include "body.h"
#include "forms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SHORT_SEED = 1000000 };

static const struct element {
    const char *name, *kind;
} elements[] = {{"double", "OF_DOUBLE"},     {"double", "OF_DOUBLE"},
                {"float", "OF_FLOAT"},       {"float", "OF_FLOAT"},
                {"uint32_t", "OF_UNSIGNED"}, {"uint64_t", "OF_UNSIGNED"},
                {"uint16_t", "OF_UNSIGNED"}, {"uint8_t", "OF_UNSIGNED"}};

/* In a fold, ~ stands for the variable. A sum's terms are small, so any order gives the same bits.
 */
static const struct reducer {
    const char *name, *fold;
} reducers[] = {{"FERRY_SUM", "~ += (T)(value > 60 ? 60 : value + 60 < 0 ? 7 : value);\n"},
                {"FERRY_SUM", "if (value > 3)\n~ += table[i];\n"},
                {"FERRY_MAX", "~ = value > ~ ? value : ~;\n"},
                {"FERRY_MIN", "if (value < ~)\n~ = value;\n"},
                {"FERRY_ANY", "~ = ~ || value == 12;\n"},
                {"FERRY_BIT_XOR", "~ ^= value;\n"}};

#define COUNT_OF(array) (int)(sizeof(array) / sizeof *(array))

static const char helpers[] =
    "typedef struct { T single, at[8]; } NAMED(record);\n"
    "FERRY_FUNCTION NAMED(record) NAMED(rotated)(NAMED(record) held, int axis)\n"
    "{ T last = held.at[axis]; held.at[axis] = held.single; held.single = last; return held; }\n"
    "FERRY_FUNCTION void NAMED(exchange)(FERRY_GLOBAL T *p, FERRY_GLOBAL T *q, T *value)\n"
    "{ T old = *p; *p = *value; *q += old; *value = *p; }\n";

static const char parameters[] =
    "(ferry_index, rows), (ferry_index, columns), (int, axis), (int, depth), (int, pitch),\n"
    "(FERRY_IN(int32_t), order), (FERRY_IN(T), table), (FERRY_IN(T), x), (FERRY_INOUT(T), a),\n"
    "(FERRY_INOUT(T), b), (FERRY_INOUT(T), totals)";

static const char *const result_parameters[] = {
    "", ", (FERRY_RESULT(T), first), (FERRY_RESULT(T), second)",
    ", (FERRY_RESULT(T), first), (FERRY_RESULT(T), second), (FERRY_ARRAY_RESULT(T), bins)"};
static const char *const result_arguments[] = {"", ", results, results + 1",
                                               ", results, results + 1, results + 2, BIN_COUNT"};

/* Copies what stands in the parentheses at `open`, and returns what follows them. */
static const char *take_argument(const char *open, char *argument)
{
    const char *end = open;
    for (int depth = 0; (depth += (*end == '(') - (*end == ')')) > 0;)
        end++;
    sprintf(argument, "%.*s", (int)(end - open - 1), open + 1);
    return end + 1;
}

static void write_fold(const struct reducer *chosen, const char *variable)
{
    for (const char *at = chosen->fold; *at; at++) {
        if (*at == '~')
            fputs(variable, stdout);
        else
            putchar(*at);
    }
}

static void write_form(body *state, const char *text)
{
    const struct reducer *chosen[2];
    for (int k = 0; k < 2; k++)
        chosen[k] = &reducers[pick_below(state, COUNT_OF(reducers) - state->is_floating)];
    for (char argument[100]; *text;) {
        bool is_numbered = text[1] == '1' || text[1] == '2';
        if (*text == '@') {
            text = take_argument(text + 1, argument);
            write_body(state, argument);
        } else if (*text == '%' && is_numbered) {
            const struct reducer *folding = chosen[text[1] - '1'];
            text = take_argument(text + 2, argument);
            write_fold(folding, argument);
        } else if (*text == '$' && is_numbered) {
            fputs(chosen[text[1] - '1']->name, stdout);
            text += 2;
        } else {
            putchar(*text++);
        }
    }
}

static body plan_body(unsigned long seed, const struct element **element)
{
    static const int slot_counts[] = {1, 2, 2, 2, 3, 4, 4, 8};
    body state = {.random = seed};
    *element = &elements[pick_below(&state, COUNT_OF(elements))];
    state.is_floating = strcmp((*element)->kind, "OF_UNSIGNED") != 0;
    state.layout = pick_below(&state, 2) ? INTERLEAVED : (layout)pick_below(&state, LAYOUT_COUNT);
    state.slots = slot_counts[pick_below(&state, COUNT_OF(slot_counts))];
    state.has_spare_slot = state.layout != PLANES && pick_below(&state, 4) == 0;
    state.features = pick_below(&state, 2) ? RUN_TIME_SLOTS : 0;
    for (int count = pick_below(&state, 4); count > 0; count--)
        state.features |= 1U << pick_below(&state, FEATURE_COUNT);
    return state;
}

/* Narrow elements get more iterations a lane. */
static body plan_short_body(unsigned long seed, const struct element **element)
{
    static const unsigned features[] = {0, RUN_TIME_SLOTS, SELECTIONS, BRANCHES};
    body state = {.random = seed, .is_short = true};
    const int one = pick_below(&state, COUNT_OF(elements));
    const int other = pick_below(&state, COUNT_OF(elements));
    *element = &elements[one > other ? one : other];
    state.is_floating = strcmp((*element)->kind, "OF_UNSIGNED") != 0;
    state.layout = pick_below(&state, 2) ? INTERLEAVED : (layout)pick_below(&state, LAYOUT_COUNT);
    state.slots = 1 + pick_below(&state, 2);
    state.has_spare_slot = state.layout != PLANES && pick_below(&state, 4) == 0;
    state.features = features[pick_below(&state, COUNT_OF(features))];
    /* Fifteen seeds in a row give each rank each of these. */
    const unsigned long turn = seed % 5;
    state.spares_outputs = turn % 2;
    state.features |= turn == 4 ? INNER_LOOPS : 0;
    return state;
}

static void write_kernel(unsigned long seed)
{
    const struct element *element;
    const bool is_short = seed >= FIRST_SHORT_SEED;
    const form *chosen =
        is_short ? &tiled_forms[seed % tiled_form_count] : &forms[seed % form_count];
    body state = is_short ? plan_short_body(seed, &element) : plan_body(seed, &element);
    printf("\n#define T %s\n#define NAMED(name) name##_%lu\n%s", element->name, seed, helpers);
    printf("FERRY_KERNEL(NAMED(seed), %s%s)\n{\nconst ferry_index n = rows * columns;\n",
           parameters, result_parameters[chosen->results]);
    write_form(&state, chosen->text);
    printf("}\n#if FERRY_HOST_CODE\n"
           "static ferry_status NAMED(launch)(ferry_queue *queue, ferry_shape shape,\n"
           "const trial_arguments *g)\n{\nT *results = g->results;\n"
           "return NAMED(seed)(queue, shape, g->rows, g->columns, g->axis, g->depth, g->pitch,\n"
           "g->order, g->table, g->x, g->a, g->b, g->totals%s);\n}\n",
           result_arguments[chosen->results]);
    printf("#define TRIAL_%lu {\"seed %lu\", launch_%lu, %s, %d, %s, sizeof(%s), %d, %d, %d}\n",
           seed, seed, seed, chosen->shape, chosen->most_columns, element->kind, element->name,
           state.slots, state.has_spare_slot, chosen->results != NO_RESULTS);
    printf("#endif\n#undef T\n#undef NAMED\n");
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: generate-kernels FIRST COUNT\n", stderr);
        return 2;
    }
    unsigned long first = strtoul(argv[1], NULL, 10), end = first + strtoul(argv[2], NULL, 10);
    puts("#ifdef PLAIN\n#include \"plain.h\"\n#define TRIALS plain_trials\n"
         "#else\n#include <ferry/kernel.h>\n#define TRIALS ferry_trials\n#endif\n"
         "#if FERRY_HOST_CODE\n#include \"trial.h\"\n#endif");
    for (unsigned long seed = first; seed < end; seed++)
        write_kernel(seed);
    puts("\n#if FERRY_HOST_CODE\nconst trial TRIALS[] = {");
    for (unsigned long seed = first; seed < end; seed++)
        printf("TRIAL_%lu,\n", seed);
    puts("{0}};\n#endif");
    return 0;
}
