#include "listed.h"

#include "job.h"

#include <stdlib.h>
#include <string.h>

static listed_kernel *end_of(const listed_kernels *all)
{
    return all->count ? all->items + all->count : all->items;
}

/* Each of the view's lists is "KERNEL LENGTH IS_TUNABLE", and a kernel's follow each other. */
static listed_kernels read_lists(const host_view *host)
{
    listed_kernels all = {0};
    for (size_t i = 0; i < host->lists.count; i++) {
        const char *list = host->lists.items[i];
        char *rest, *name = formatted("%.*s", (int)strcspn(list, " "), list);
        int length = (int)strtol(list + strlen(name), &rest, 10);
        listed_kernel *last = all.count ? &all.items[all.count - 1] : NULL;
        if (last && strcmp(last->name, name) == 0) {
            if (last->combinations <= MOST_COMBINATIONS)
                last->combinations *= length;
            free(name);
            continue;
        }
        all.items = grow(all.items, (all.count + 1) * sizeof *all.items);
        all.items[all.count++] = (listed_kernel){
            .name = name, .combinations = length, .is_tunable = strtol(rest, NULL, 10) != 0};
    }
    return all;
}

bool is_listed(const host_view *host, const char *kernel, size_t length)
{
    for (size_t i = 0; i < host->lists.count; i++) {
        if (strncmp(host->lists.items[i], kernel, length) == 0 &&
            host->lists.items[i][length] == ' ')
            return true;
    }
    return false;
}

void free_listed_kernels(listed_kernels *all)
{
    for (size_t i = 0; i < all->count; i++)
        free(all->items[i].name);
    free(all->items);
}

static void add_taken_word(word_list *words, char *word)
{
    add_word(words, word);
    free(word);
}

static void add_kernel_options(word_list *words, const listed_kernel *kernel, bool is_constant)
{
    add_new_word(words, "-DFERRY_HAS_LISTS_");
    add_taken_word(words, formatted("-D%s_combinations_=~,%d", kernel->name, kernel->combinations));
    if (is_constant)
        add_taken_word(words, formatted("-D%s_is_constant_=~,1", kernel->name));
}

/* Trials */

typedef enum { VARIABLES, CONSTANTS } treatment;

/* Compiles the file, with all kernels but `exception` treated alike. */
static bool try_file(const command *compile, const listed_kernels *all, treatment usual,
                     const listed_kernel *exception, const word_list *options, text *messages)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_words(&words, options);
    add_include_options(&words, compile);
    for (const listed_kernel *each = all->items; each != end_of(all); each++)
        add_kernel_options(&words, each,
                           (usual == CONSTANTS && !each->needs_variables) != (each == exception));
    add_all(&words, (const char *[]){"-fdiagnostics-color=never", compile->source, NULL});
    text output;
    bool compiled = ask_program(&words, &output, messages);
    free(output.data);
    return compiled;
}

static bool compiles(const command *compile, const listed_kernels *all, treatment usual,
                     const listed_kernel *exception)
{
    word_list options = {0};
    add_words(&options, &compile->options);
    add_all(&options, (const char *[]){"-w", "-fsyntax-only", "-DFERRY_PASS_=_trial", NULL});
    text messages;
    bool compiled = try_file(compile, all, usual, exception, &options, &messages);
    free(messages.data);
    free_words(&options);
    return compiled;
}

static bool names_array_warning(const char *messages)
{
    return strstr(messages, "-Wvla") || strstr(messages, "-Werror=vla") ||
           strstr(messages, "maybe-uninitialized");
}

/* The compiler's lines with those, where all but `exception` have constants. */
static word_list array_warnings(const command *compile, const listed_kernels *all,
                                const listed_kernel *exception, const word_list *options)
{
    text messages;
    try_file(compile, all, CONSTANTS, exception, options, &messages);
    word_list lines = {0};
    for (char *rest = messages.data, *line; (line = strsep(&rest, "\n"));) {
        if (ends_with(line, "]") && names_array_warning(line))
            add_word(&lines, line);
    }
    free(messages.data);
    return lines;
}

/* A file that compiles in neither way gets constants, so that only its real errors show. */
static void find_needs(const command *compile, listed_kernels *all)
{
    listed_kernel *const end = end_of(all);
    if (!compiles(compile, all, VARIABLES, NULL)) {
        bool is_open_to_trials = all->count > 1 && compiles(compile, all, CONSTANTS, NULL);
        for (listed_kernel *each = all->items; each != end; each++)
            each->needs_constants = !is_open_to_trials || !compiles(compile, all, CONSTANTS, each);
        return;
    }
    bool has_tunable = false;
    for (listed_kernel *each = all->items; each != end; each++)
        has_tunable |= each->is_tunable;
    if (!has_tunable || compiles(compile, all, CONSTANTS, NULL))
        return;
    for (listed_kernel *each = all->items; each != end; each++)
        each->needs_variables = each->is_tunable && !compiles(compile, all, VARIABLES, each);
}

static void find_offloaded_needs(const command *compile, listed_kernels *all,
                                 const word_list *offload_options)
{
    word_list options = {0};
    for (size_t i = 0; i < offload_options->count; i++) {
        if (strcmp(offload_options->items[i], "-w") != 0)
            add_word(&options, offload_options->items[i]);
    }
    add_all(&options, (const char *[]){"-fsyntax-only", "-Wvla", "-fmax-errors=0",
                                       "-Wno-fatal-errors", NULL});
    for (listed_kernel *each = all->items; each != end_of(all); each++) {
        if (each->needs_constants || each->needs_variables)
            continue;
        word_list lines = array_warnings(compile, all, each, &options);
        each->needs_them_offloaded = lines.count > 0;
        free_words(&lines);
    }
    free_words(&options);
}

listed_kernels find_listed_kernels(const command *compile, const host_view *host,
                                   const word_list *offload_options)
{
    listed_kernels all = read_lists(host);
    if (all.count)
        find_needs(compile, &all);
    if (all.count && offload_options)
        find_offloaded_needs(compile, &all, offload_options);
    return all;
}

bool may_blame_general_code(const listed_kernels *all, const char *messages)
{
    return all->count && names_array_warning(messages);
}

void add_options_against_blame(word_list *words, const host_view *host)
{
    add_word(words, "-Wno-vla");
    if (!host->is_clang)
        add_word(words, "-Wno-maybe-uninitialized");
}

bool report_blame_with_constants(const command *compile, const listed_kernels *all)
{
    word_list options = {0};
    add_words(&options, &compile->options);
    add_all(&options, (const char *[]){"-fno-lto", "-S", "-o", "-", NULL});
    word_list lines = array_warnings(compile, all, NULL, &options);
    free_words(&options);
    bool has_no_error = true;
    for (size_t i = 0; i < lines.count; i++) {
        fprintf(stderr, "%s\n", lines.items[i]);
        has_no_error &= !strstr(lines.items[i], " error: ");
    }
    free_words(&lines);
    return has_no_error;
}

/* Passes */

static bool lacks_general_code(const listed_kernel *kernel, listing_policy policy)
{
    return kernel->needs_constants || (policy == OFFLOADS_IT && kernel->needs_them_offloaded);
}

/* Without general code, the pass itself holds the first version. A repeat optimises it better. */
bool has_version(const listed_kernel *kernel, listing_policy policy, int combination)
{
    if (combination >= kernel->combinations || kernel->combinations > MOST_COMBINATIONS)
        return false;
    if (lacks_general_code(kernel, policy))
        return combination > 0 || policy == ADDS_VERSIONS;
    return policy == ADDS_VERSIONS && !kernel->needs_variables;
}

void add_listed_options(word_list *words, const listed_kernels *all, listing_policy policy,
                        bool calls_versions)
{
    for (const listed_kernel *each = all->items; each != end_of(all); each++) {
        add_kernel_options(words, each, lacks_general_code(each, policy));
        text calls = {0};
        for (int k = 0; calls_versions && k < MOST_COMBINATIONS; k++) {
            if (has_version(each, policy, k))
                append_format(&calls, "m_(%s,%d)", each->name, k);
        }
        if (!calls.data)
            continue;
        add_taken_word(words, formatted("-D%s_has_versions_=~,1", each->name));
        add_taken_word(words, formatted("-D%s_versions_(m_)=%s", each->name, calls.data));
        free(calls.data);
    }
}

void add_first_value_options(word_list *words, const host_view *host)
{
    listed_kernels all = read_lists(host);
    for (size_t i = 0; i < all.count; i++)
        add_kernel_options(words, &all.items[i], true);
    free_listed_kernels(&all);
}

word_list options_of_repeat(const listed_kernels *all, listing_policy policy, const char *pass_name,
                            int combination)
{
    word_list words = {0};
    bool has_any = false;
    for (size_t i = 0; i < all->count; i++) {
        const listed_kernel *each = &all->items[i];
        bool is_repeated = has_version(each, policy, combination);
        add_kernel_options(&words, each, is_repeated || lacks_general_code(each, policy));
        if (is_repeated)
            add_taken_word(&words, formatted("-D%s_is_repeated_=~,1", each->name));
        has_any |= is_repeated;
    }
    add_all(&words, (const char *[]){"-w", "-UFERRY_PASS_", NULL});
    add_taken_word(&words, formatted("-DFERRY_PASS_=_listed%d_%s", combination, pass_name));
    add_taken_word(&words, formatted("-DFERRY_COMBINATION_=%d", combination));
    if (!has_any)
        free_words(&words);
    return words;
}
