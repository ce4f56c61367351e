#include "rules.h"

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

bool finish_rules_job(job running, bool show_failure)
{
    text messages;
    bool succeeded = finish_job_silently(running, &messages);
    if (!succeeded && show_failure) {
        fputs(messages.data, stderr);
        if (strstr(messages.data, "OpenMP"))
            fputs(
                "ferry-cc: `break`, `return` and `goto` cannot leave a Ferry loop or block, since "
                "its iterations run at once. `continue` ends one of them\n",
                stderr);
    }
    free(messages.data);
    return succeeded;
}

/* gcc calls a function's static variable NAME.NUMBER, and clang FUNCTION.NAME. */
static void report_variable(char *symbol, const char *place)
{
    char *name = strsep(&symbol, ".");
    if (symbol && !isdigit((unsigned char)*symbol))
        name = strsep(&symbol, ".");
    fprintf(stderr,
            "%s: error: a kernel uses `%s`, which can change, and each device would have its own. "
            "Pass it as a parameter, or declare it with FERRY_CONSTANT\n",
            place ? place : "ferry-cc", name);
}

bool uses_no_changeable_variable(const char *object, bool show_failure)
{
    word_list words = {0};
    text symbols, messages;
    add_all(&words, (const char *[]){"nm", "-P", show_failure ? "-l" : "-p", object, NULL});
    if (!ask_program(&words, &symbols, &messages))
        die("cannot list the symbols of %s: %s", object, messages.data);
    bool is_clean = true;
    /* A line is "NAME TYPE VALUE SIZE", and then a tab and the place. */
    for (char *rest = symbols.data, *line; (line = strsep(&rest, "\n"));) {
        char *name = strsep(&line, " ");
        bool is_the_compilers = starts_with(name, "__") || strchr(".$", *name);
        if (!line || is_the_compilers || (*line != 'b' && *line != 'd'))
            continue;
        is_clean = false;
        strsep(&line, "\t");
        if (show_failure)
            report_variable(name, line);
    }
    free(symbols.data);
    free(messages.data);
    return is_clean;
}
