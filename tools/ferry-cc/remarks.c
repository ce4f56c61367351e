#include "remarks.h"

#include <stdlib.h>
#include <string.h>

/* These are the remarks of -fopt-info-vec and -Rpass, in the forms that also name the function. */
void add_remark_options(word_list *words, bool is_clang, const char *path)
{
    /* Older releases of clang name no pass in the reasons for a loop that has a pragma. */
    if (is_clang)
        add_all(words, (const char *[]){"-fsave-optimization-record",
                                        "-foptimization-record-passes=^(loop-vectorize)?$", NULL});
    char *option = formatted(
        "%s=%s", is_clang ? "-foptimization-record-file" : "-fdump-tree-vect-optimized-missed",
        path);
    add_word(words, option);
    free(option);
}

/* Both compilers give the reason ahead of the verdict. The texts point into the file's. */
typedef struct {
    remark_list found;
    const char *function;
    size_t line;
    char *reason;
} reader;

static void note_reason(reader *state, const char *reason)
{
    if (state->reason)
        return;
    /* What follows these is the compiler's own code, or advice that does not fit a kernel. */
    size_t length = strcspn(reason, ":;.");
    const char *statement = strstr(reason, " _");
    if (statement && (size_t)(statement - reason) < length)
        length = (size_t)(statement - reason);
    if (length > 0)
        state->reason = formatted("%.*s", (int)length, reason);
}

static void add_verdict(reader *state, int width)
{
    remark_list *found = &state->found;
    note_reason(state, "the compiler gives no reason");
    found->items = grow(found->items, (found->count + 1) * sizeof *found->items);
    found->items[found->count++] =
        (remark){formatted("%.*s", (int)strcspn(state->function, " ."), state->function),
                 state->line, width, width ? NULL : state->reason};
    if (width)
        free(state->reason);
    state->reason = NULL;
}

/* What follows `label` in the line, or NULL. */
static const char *after(const char *line, const char *label)
{
    const char *at = strstr(line, label);
    return at ? at + strlen(label) : NULL;
}

static int first_number_in(const char *words)
{
    return (int)strtol(words + strcspn(words, "0123456789"), NULL, 10);
}

/* gcc's reason may end in the statement at fault, such as "_19 = tgamma (_18);". */
static void note_gcc_reason(reader *state, const char *reason)
{
    const char *end = strstr(reason, " ("), *callee = end;
    while (callee && callee > reason && callee[-1] != ' ')
        callee--;
    if (!callee || callee < reason + 2 || !strchr("=:", callee[-2]) || !name_length(callee)) {
        note_reason(state, reason);
        return;
    }
    callee += starts_with(callee, "__builtin_") ? strlen("__builtin_") : 0;
    char *call = formatted("it calls %.*s", (int)name_length(callee), callee);
    note_reason(state, call);
    free(call);
}

/* A vectorised loop's remainder may be vectorised too, with shorter vectors. */
static bool is_epilogue(const reader *state, int width)
{
    const remark *last = state->found.count ? &state->found.items[state->found.count - 1] : NULL;
    return last && last->line == state->line && last->width > width &&
           starts_with(state->function, last->function) &&
           !name_length(state->function + strlen(last->function));
}

/* FILE:LINE:COLUMN: missed: TEXT */
static void read_gcc_line(reader *state, const char *line)
{
    const char *rest;
    if (starts_with(line, ";; Function ")) {
        state->function = line + strlen(";; Function ");
        free(state->reason);
        state->reason = NULL;
    }
    if (!strstr(line, ": missed: ") && !strstr(line, ": optimized: "))
        return;
    state->line = strtoul(strchr(line, ':') + 1, NULL, 10);
    if ((rest = after(line, "optimized: loop vectorized using "))) {
        /* Arm's scalable vectors have no number. They are at least this long. */
        int bytes = starts_with(rest, "variable") ? 16 : first_number_in(rest);
        if (!is_epilogue(state, bytes))
            add_verdict(state, bytes);
        free(state->reason);
        state->reason = NULL;
    } else if (strstr(line, "couldn't vectorize loop")) {
        add_verdict(state, 0);
    } else if ((rest = strstr(line, "statement clobbers memory: ")) ||
               (rest = after(line, "not vectorized: ")) ||
               (rest = after(line, "not vectorized, "))) {
        note_gcc_reason(state, rest);
    }
}

/* A YAML document's scalar, without its quotes. */
static char *value_in(char *line)
{
    char *value = strchr(line, ':') + 1;
    value += strspn(value, " '");
    if (ends_with(value, "'"))
        value[strlen(value) - 1] = '\0';
    return value;
}

/* Reads one document, up to its "...". */
static void read_clang_remark(reader *state, char **rest)
{
    const char *name = "", *number;
    text words = {0};
    append(&words, "", 0);
    int width = 0;
    state->line = 0;
    for (char *line; (line = strsep(rest, "\n")) && strcmp(line, "...") != 0;) {
        if (starts_with(line, "Name:"))
            name = value_in(line);
        else if (starts_with(line, "Function:"))
            state->function = value_in(line);
        else if (starts_with(line, "DebugLoc:") && (number = after(line, "Line: ")))
            state->line = strtoul(number, NULL, 10);
        else if (starts_with(line, "  - String:"))
            append_format(&words, "%s", value_in(line));
        else if (starts_with(line, "  - VectorizationFactor:"))
            width = first_number_in(line);
    }
    const char *reason = after(words.data, "loop not vectorized: ");
    if (strcmp(name, "VectorizationNotBeneficial") == 0)
        note_reason(state, "the cost model finds no gain");
    else if (reason)
        note_reason(state, reason);
    if (strcmp(name, "Vectorized") == 0)
        add_verdict(state, width);
    else if (is_one_of(name, (const char *[]){"MissedDetails", "MissedExplicitlyDisabled",
                                              "VectorizationNotBeneficial", NULL}))
        add_verdict(state, 0);
    free(words.data);
}

remark_list read_remarks(bool is_clang, const char *path)
{
    reader state = {.function = ""};
    text content = is_plain_file(path) ? read_file(path) : (text){0};
    for (char *rest = content.data; rest;) {
        if (is_clang)
            read_clang_remark(&state, &rest);
        else
            read_gcc_line(&state, strsep(&rest, "\n"));
    }
    free(state.reason);
    free(content.data);
    return state.found;
}

void free_remarks(remark_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].function);
        free(list->items[i].reason);
    }
    free(list->items);
}
