#include "host_macros.h"

#include "directives.h"
#include "headers.h"

#include <ctype.h>
#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
/* The compiler's own macros that hold for a device too. The others name the host's processor, or
 * its compiler and dialect, and code tests them to use what a device lacks. */
static const char *const portable_built_ins[] = {
    /* Options */
    "_OPENMP", "_OPENACC", "_REENTRANT", "_FORTIFY_SOURCE", "__OPTIMIZE__", "__OPTIMIZE_SIZE__",
    "__NO_INLINE__", "__*_MATH__", "__FINITE_MATH_ONLY__", "__NO_SIGNED_ZEROS__", "__STRICT_ANSI__",
    "__PI[CE]__", "__pi[ce]__", "__SANITIZE_*", "__SSP*", "__EXCEPTIONS",
    /* The system */
    "__linux", "__linux__", "__gnu_linux__", "__unix", "__unix__", "__ELF__",
    /* Types */
    "_LP64", "__LP64__", "__BYTE_ORDER__", "__ORDER_*", "__LITTLE_ENDIAN__", "__CHAR_BIT__",
    "__SIZEOF_SHORT__", "__SIZEOF_INT__", "__SIZEOF_LONG__", "__SIZEOF_LONG_LONG__",
    "__SIZEOF_FLOAT__", "__SIZEOF_DOUBLE__", "__SIZEOF_POINTER__", "__SIZEOF_*_T__", "__FLT_*",
    "__DBL_*", "__*INT*_MAX__", "__[LPSW]*_M[AI][XN]__", "__*_WIDTH__", "__*_TYPE__", NULL};
// clang-format on

static const char *const stand_ins[] = {"<ferry/lowering/gpu/libc.h>",
                                        "<ferry/lowering/gpu/c_as_cxx.h>", NULL};

static int by_spelling(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void add_name(name_set *set, const char *at)
{
    char *name = formatted("%.*s", (int)name_length(at), at);
    if (!has_name(set, name)) {
        add_word(&set->names, name);
        if (!tsearch(set->names.items[set->names.count - 1], &set->tree, by_spelling))
            die("out of memory");
    }
    free(name);
}

void add_names(name_set *set, const char *code, size_t length)
{
    char *piece = formatted("%.*s", (int)length, code);
    for (const char *at = piece; (at = next_name(at)); at += name_length(at))
        add_name(set, at);
    free(piece);
}

bool has_name(const name_set *set, const char *name)
{
    return tfind(name, &set->tree, by_spelling);
}

void free_names(name_set *set)
{
    for (size_t i = 0; i < set->names.count; i++)
        tdelete(set->names.items[i], &set->tree, by_spelling);
    free_words(&set->names);
}

static void add_defined_names(name_set *set, const char *path)
{
    scanned_file file = scan_file(path);
    for (size_t i = 0; i < file.count; i++) {
        if (strcmp(file.directives[i].keyword, "define") == 0)
            add_name(set, file.directives[i].argument);
    }
    free_scanned_file(&file);
}

macro_choice start_macro_choice(const host_view *host)
{
    macro_choice choice = {.host = host, .is_left_out = grow(NULL, host->macro_count + 1)};
    memset(choice.is_left_out, 0, host->macro_count);
    for (const char *const *name = stand_ins; *name; name++) {
        header found = find_header(host, *name, NULL, false);
        if (found.path)
            add_defined_names(&choice.supplied, found.path);
        free(found.path);
    }
    return choice;
}

void free_macro_choice(macro_choice *choice)
{
    free_names(&choice->used);
    free_names(&choice->supplied);
    free(choice->is_left_out);
}

void leave_out(macro_choice *choice, const inclusion *left_out)
{
    for (size_t i = left_out->first_macro; i < left_out->end_macro; i++)
        choice->is_left_out[i] = true;
}

static bool is_portable(const char *name)
{
    const char *const *pattern = portable_built_ins;
    while (*pattern && fnmatch(*pattern, name, 0) != 0)
        pattern++;
    /* -mfpmath=sse gives __SSE2_MATH__. */
    return *pattern && !starts_with(name, "__SSE");
}

/* Those of ferry-cc and the host's lowering. */
static bool is_private(const char *name)
{
    return starts_with(name, "FERRY_") && ends_with(name, "_");
}

/* isnan, bool and their like are the lowering's to give, as macros or not. */
static bool is_part_of_language(const host_view *host, const host_macro *macro)
{
    for (int place = macro->place; islower((unsigned char)*macro->name) && place >= 0;
         place = host->inclusions[place].includer) {
        if (host->inclusions[place].name && is_supplied(host->inclusions[place].name))
            return true;
    }
    return is_one_of(macro->name, (const char *[]){"bool", "true", "false", NULL});
}

static bool is_chosen(const macro_choice *choice, size_t index)
{
    const host_macro *macro = &choice->host->macros[index];
    const char *name = macro->name;
    /* Drivers add macros with reserved names. A user's may be used through pasting, unseen. */
    if (macro->place == COMMAND_LINE)
        return !is_private(name) && (*name != '_' || has_name(&choice->used, name));
    if (!has_name(&choice->used, name))
        return false;
    if (macro->place == BUILT_IN)
        return is_portable(name);
    if (starts_with(name, "FERRY_"))
        return choice->is_left_out[index] && starts_with(name, "FERRY_VERSION") &&
               !is_private(name);
    return choice->is_left_out[index] && !has_name(&choice->supplied, name) &&
           !is_part_of_language(choice->host, macro);
}

void finish_macro_choice(macro_choice *choice)
{
    const host_view *host = choice->host;
    bool *is_followed = memset(grow(NULL, host->macro_count + 1), 0, host->macro_count);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < host->macro_count; i++) {
            if (is_followed[i] || !is_chosen(choice, i))
                continue;
            const char *body = macro_body(&host->macros[i]);
            add_names(&choice->used, body, strlen(body));
            has_grown = is_followed[i] = true;
        }
    }
    free(is_followed);
}

void append_initial_macros(text *to, const macro_choice *choice)
{
    const host_view *host = choice->host;
    /* A device's compiler has its own ideas of these. */
    for (size_t i = 0; host->inclusion_count && i < choice->used.names.count; i++) {
        const char *name = choice->used.names.items[i];
        if (*name == '_' && is_portable(name))
            append_format(to, "#undef %s\n", name);
    }
    for (size_t i = 0; i < host->macro_count; i++) {
        if (host->macros[i].place < 0 && is_chosen(choice, i))
            append_format(to, "%s\n", host->macros[i].directive);
    }
}

void append_macros_of(text *to, const macro_choice *choice, const inclusion *left_out)
{
    for (size_t i = left_out->first_macro; i < left_out->end_macro; i++) {
        const host_macro *macro = &choice->host->macros[i];
        if (!is_chosen(choice, i))
            continue;
        /* Where a device has its own, such as FP_ILOGB0, that one fits its functions. */
        if (starts_with(macro->directive, "#define"))
            append_format(to, "#ifndef %s\n%s\n#endif\n", macro->name, macro->directive);
        else
            append_format(to, "%s\n", macro->directive);
    }
}
