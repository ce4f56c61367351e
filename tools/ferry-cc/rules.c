#include "rules.h"

#include "job.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The object must hold just what kernels reach. Unoptimised, clang does that, but gcc keeps all.
 * Optimised, gcc would take a variable that only host code sets for a constant. */
void add_rules_options(word_list *words, const host_view *host, bool with_lines)
{
    if (!host->is_clang)
        add_all(words, (const char *[]){"-Og", "-ftoplevel-reorder", "-fno-inline",
                                        "-ftrack-macro-expansion=0", NULL});
    if (!host->is_clang && major_version_of(host) >= 9)
        add_word(words, "-fno-ipa-reference-addressable");
    if (host->is_clang && find_macro(host, "__OPTIMIZE__", host->macro_count))
        add_word(words, "-D__OPTIMIZE__");
    if (with_lines)
        add_all(words, (const char *[]){"-gdwarf-4", "-g2", "-gno-split-dwarf", NULL});
}

bool breaks_scan_rule(const char *messages)
{
    return strstr(messages, "unavailable: a scan's");
}

void show_broken_rules(const char *messages)
{
    fputs(messages, stderr);
    if (strstr(messages, "OpenMP"))
        fputs("ferry-cc: `break`, `return` and `goto` cannot leave a Ferry loop or block, since "
              "its iterations run at once. `continue` ends one of them\n",
              stderr);
}

typedef struct {
    char *name, type;
    char *place; /* NULL if unknown */
} symbol;

static text list_symbols(const char *object, bool with_places)
{
    word_list words = {0};
    text symbols, messages;
    add_all(&words, (const char *[]){"nm", "-P", with_places ? "-l" : "-p", object, NULL});
    if (!ask_program(&words, &symbols, &messages))
        die("cannot list the symbols of %s: %s", object, messages.data);
    free(messages.data);
    return symbols;
}

/* A line is "NAME TYPE VALUE SIZE", and then a tab and the place. */
static bool next_symbol(char **rest, symbol *found)
{
    for (char *line; (line = strsep(rest, "\n"));) {
        char *name = strsep(&line, " ");
        bool is_the_compilers = starts_with(name, "__") || strchr(".$", *name);
        if (!line || !*line || is_the_compilers)
            continue;
        char type = *line;
        strsep(&line, "\t");
        *found = (symbol){name, type, line};
        return true;
    }
    return false;
}

/* gcc calls a function's static variable NAME.NUMBER, and clang FUNCTION.NAME. */
static void report_variable(char *spelling, const char *place)
{
    char *name = strsep(&spelling, ".");
    if (spelling && !isdigit((unsigned char)*spelling))
        name = strsep(&spelling, ".");
    fprintf(stderr,
            "%s: error: a kernel uses `%s`, which can change, and each device would have its own. "
            "Pass it as a parameter, or declare it with FERRY_CONSTANT\n",
            place ? place : "ferry-cc", name);
}

bool uses_no_changeable_variable(const char *object, bool show_failure)
{
    text symbols = list_symbols(object, show_failure);
    bool is_clean = true;
    symbol each;
    for (char *rest = symbols.data; next_symbol(&rest, &each);) {
        if (each.type != 'b' && each.type != 'd')
            continue;
        is_clean = false;
        if (show_failure)
            report_variable(each.name, each.place);
    }
    free(symbols.data);
    return is_clean;
}

static const char *mend_for(symbol external)
{
    if (external.type == 'R')
        return "declare it with FERRY_CONSTANT";
    if (external.type != 'T')
        return "pass it to kernels as a parameter and put it inside #if FERRY_HOST_CODE, or "
               "declare it with FERRY_CONSTANT";
    if (strcmp(external.name, "main") == 0)
        return "put it inside #if FERRY_HOST_CODE";
    return "declare it with FERRY_FUNCTION or, if it is host code, put it inside #if "
           "FERRY_HOST_CODE";
}

static bool mentions(const char *messages, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = messages; (at = strstr(at, name)); at++) {
        if (at > messages && strchr("`' ", at[-1]) && name_length(at) == length)
            return true;
    }
    return false;
}

bool report_external_symbols(const char *object, const char *linker_messages)
{
    text symbols = list_symbols(object, true);
    bool has_any = false;
    symbol each;
    for (char *rest = symbols.data; next_symbol(&rest, &each);) {
        if (!strchr("TDBR", each.type) || !mentions(linker_messages, each.name))
            continue;
        has_any = true;
        fprintf(stderr,
                "%s: error: `%s` is not static, and a kernel file is compiled several times: %s\n",
                each.place ? each.place : "ferry-cc", each.name, mend_for(each));
    }
    free(symbols.data);
    return has_any;
}
