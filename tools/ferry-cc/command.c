#include "command.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
/* The next word is their value, and so no source file. */
static const char *const options_with_values[] = {
    "-A", "-B", "-F", "-L", "-Xassembler", "-Xclang", "-Xlinker", "-Xpreprocessor", "-aux-info",
    "-dumpbase", "-dumpbase-ext", "-dumpdir", "-idirafter", "-imacros", "-imultiarch", "-imultilib",
    "-iprefix", "-iquote", "-isysroot", "-isystem", "-isystem-after", "-ivfsoverlay",
    "-iwithprefix", "-iwithprefixbefore", "-iwithsysroot", "-l", "-mllvm", "-resource-dir", "-specs",
    "-target", "-wrapper", "-x", "--config", "--define-macro", "--imacros", "--include-directory",
    "--include-directory-after", "--include-prefix", "--include-with-prefix",
    "--include-with-prefix-after", "--include-with-prefix-before", "--language", "--param",
    "--prefix", "--serialize-diagnostics", "--specs", "--sysroot", "--undefine-macro", NULL};
// clang-format on

static char *with_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return formatted("%.*s%s", (int)stem, path, ending);
}

static void set(char **field, const char *value)
{
    free(*field);
    *field = formatted("%s", value);
}

void append_for_make(text *to, const char *path)
{
    for (; *path; path++) {
        if (strchr(" \t#$", *path))
            append(to, *path == '$' ? "$" : "\\", 1);
        append(to, path, 1);
    }
    append(to, " ", 1);
}

/* If the word at `*at` is this option, gives its value and leaves `*at` on the last word used. */
static const char *value_of(const char *option, char *const **at)
{
    if (!starts_with(**at, option))
        return NULL;
    const char *rest = **at + strlen(option);
    if (*rest && starts_with(option, "--"))
        return *rest == '=' ? rest + 1 : NULL;
    if (*rest)
        return rest;
    if (!(*at)[1])
        die("%s needs a value", option);
    return *++*at;
}

static bool take_dependency_option(dependency_request *request, char *const **at)
{
    const char *word = **at, *value;
    if (strcmp(word, "-MD") == 0 || strcmp(word, "--write-dependencies") == 0)
        request->option = "-MD";
    else if (strcmp(word, "-MMD") == 0 || strcmp(word, "--write-user-dependencies") == 0)
        request->option = "-MMD";
    else if (strcmp(word, "-MP") == 0)
        request->has_phony_targets = true;
    else if ((value = value_of("-MF", at)))
        set(&request->path, value);
    else if ((value = value_of("-MT", at)))
        append_format(&request->targets, "%s ", value);
    else if ((value = value_of("-MQ", at)))
        append_for_make(&request->targets, value);
    else
        return false;
    return true;
}

/* The list after -Wp, in which -MD and -MMD have the file's name after them. */
static void take_preprocessor_options(command *parsed, const char *list)
{
    word_list pieces = {0};
    char *copy = formatted("%s", list), *rest = copy;
    do
        add_word(&pieces, strsep(&rest, ","));
    while (rest);
    text kept = {0};
    for (char *const *at = pieces.items; *at; at++) {
        bool names_file = is_one_of(*at, (const char *[]){"-MD", "-MMD", NULL}) && at[1];
        if (!take_dependency_option(&parsed->dependencies, &at))
            append_format(&kept, "%s,%s", kept.data ? "" : "-Wp", *at);
        else if (names_file)
            set(&parsed->dependencies.path, *++at);
    }
    if (kept.data)
        add_word(&parsed->options, kept.data);
    free(kept.data);
    free(copy);
    free_words(&pieces);
}

static bool take_forced_include(command *parsed, char *const **at)
{
    char *const *words = *at;
    const char *value;
    if (strcmp(words[0], "-Xclang") == 0 && words[1] && strcmp(words[1], "-include-pch") == 0 &&
        words[2] && strcmp(words[2], "-Xclang") == 0 && words[3]) {
        set(&parsed->precompiled, words[3]);
        *at += 3;
    } else if ((value = value_of("-include-pch", at))) {
        set(&parsed->precompiled, value);
    } else if ((value = value_of("-include", at)) || (value = value_of("--include", at))) {
        add_word(&parsed->forced_includes, value);
    } else {
        return false;
    }
    return true;
}

static void note_definition(command *parsed, bool defines, const char *value)
{
    int head = (int)strcspn(value, "=");
    char *directive =
        defines ? formatted("#define %.*s %s", head, value, value[head] ? value + head + 1 : "1")
                : formatted("#undef %s", value);
    add_word(&parsed->definitions, directive);
    free(directive);
}

static void take_plain_option(command *parsed, char *const **at)
{
    char *const *first = *at;
    const char *value;
    word_list *list = &parsed->options;
    if ((value = value_of("-I", at)))
        add_word(&parsed->include_folders, value);
    else if ((value = value_of("-D", at)) || (value = value_of("-U", at)))
        note_definition(parsed, (*first)[1] == 'D', value);
    else if (value_of("-MJ", at) || starts_with(*first, "-M"))
        list = &parsed->first_pass_options;
    else if (is_one_of(*first, options_with_values))
        value_of(*first, at);
    for (; first <= *at; first++)
        add_word(list, *first);
}

static void take_option(command *parsed, char *const **at)
{
    const char *value;
    if ((value = value_of("-o", at)) || (value = value_of("--output", at)))
        set(&parsed->output, value);
    else if (starts_with(**at, "-Wp,"))
        take_preprocessor_options(parsed, **at + strlen("-Wp,"));
    else if (!take_dependency_option(&parsed->dependencies, at) && !take_forced_include(parsed, at))
        take_plain_option(parsed, at);
}

static void name_outputs(command *parsed)
{
    if (!parsed->output) {
        const char *slash = strrchr(parsed->source, '/');
        parsed->output = with_ending(slash ? slash + 1 : parsed->source, ".o");
    }
    if (!parsed->dependencies.targets.data)
        append_for_make(&parsed->dependencies.targets, parsed->output);
    if (!parsed->dependencies.path)
        parsed->dependencies.path = with_ending(parsed->output, ".d");
}

command parse_command(char *const *words)
{
    command parsed = {0};
    for (; *words && **words != '-' && **words != '@' && !ends_with(*words, ".c"); words++)
        add_word(&parsed.compiler, *words);

    for (; *words; words++) {
        if (**words == '-')
            take_option(&parsed, &words);
        else if (**words == '@' && !is_plain_file(*words))
            die("cannot read the response file %s", *words + 1);
        else if (parsed.source)
            die("compiles one kernel file at a time, but got %s and %s", parsed.source, *words);
        else
            set(&parsed.source, *words);
    }
    if (!parsed.source)
        die("no kernel file was named");
    name_outputs(&parsed);
    return parsed;
}

void free_command(command *parsed)
{
    free_words(&parsed->compiler);
    free_words(&parsed->options);
    free_words(&parsed->first_pass_options);
    free_words(&parsed->forced_includes);
    free_words(&parsed->include_folders);
    free_words(&parsed->definitions);
    free(parsed->precompiled);
    free(parsed->dependencies.path);
    free(parsed->dependencies.targets.data);
    free(parsed->source);
    free(parsed->output);
}

bool needs_header_of_precompiled(const command *compile)
{
    if (!compile->precompiled)
        return false;
    char *header = with_ending(compile->precompiled, "");
    bool is_named =
        has_word(&compile->options, header) || has_word(&compile->forced_includes, header);
    free(header);
    return !is_named;
}

void add_include_options(word_list *words, const command *compile)
{
    for (size_t i = 0; i < compile->forced_includes.count; i++)
        add_all(words, (const char *[]){"-include", compile->forced_includes.items[i], NULL});
    if (needs_header_of_precompiled(compile))
        add_all(words, (const char *[]){"-include-pch", compile->precompiled, NULL});
}
