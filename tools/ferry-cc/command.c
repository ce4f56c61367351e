#include "command.h"

#include <stdlib.h>
#include <string.h>

static const char *const options_with_values[] = {
    "-isystem", "-iquote", "-include", "-idirafter", "-isysroot", "-imacros", "-target",
    "-Xclang",  "-mllvm",  "--param",  "-MF",        "-MT",       "-MQ",      "-I",
    "-D",       "-U",      "-o",       "-x",         NULL};

static bool ends_with(const char *word, const char *ending)
{
    size_t length = strlen(word), ending_length = strlen(ending);
    return length >= ending_length && strcmp(word + length - ending_length, ending) == 0;
}

static char *with_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return formatted("%.*s%s", (int)stem, path, ending);
}

static const char *option_with_value(const char *word)
{
    for (const char *const *option = options_with_values; *option; option++) {
        if (strncmp(word, *option, strlen(*option)) == 0)
            return *option;
    }
    return NULL;
}

static bool has_word(const word_list *list, const char *word)
{
    return list->count && is_one_of(word, (const char *const *)list->items);
}

static void note_option(command *parsed, word_list *system_folders, const char *option,
                        const char *value)
{
    if (strcmp(option, "-I") == 0) {
        add_word(&parsed->include_folders, value);
    } else if (strcmp(option, "-isystem") == 0) {
        add_word(system_folders, value);
    } else if (strcmp(option, "-iquote") == 0) {
        add_word(&parsed->quote_folders, value);
    } else if (strcmp(option, "-include") == 0) {
        add_word(&parsed->forced_includes, value);
    } else if (strcmp(option, "-U") == 0) {
        append_format(&parsed->definitions, "#undef %s\n", value);
    } else if (strcmp(option, "-D") == 0 && strcmp(value, "FERRY_KERNEL_FILE_") != 0) {
        int name_length = (int)strcspn(value, "=");
        append_format(&parsed->definitions, "#define %.*s %s\n", name_length, value,
                      value[name_length] ? value + name_length + 1 : "1");
    }
}

/* The passes write to other names, so the compiler's defaults for these would be wrong. */
static void name_dependency_file(command *parsed)
{
    word_list *options = &parsed->dependency_options;
    if (!has_word(options, "-MD") && !has_word(options, "-MMD"))
        return;
    if (!has_word(options, "-MT") && !has_word(options, "-MQ")) {
        add_word(options, "-MQ");
        add_word(options, parsed->output);
    }
    if (!has_word(options, "-MF")) {
        char *path = with_ending(parsed->output, ".d");
        add_word(options, "-MF");
        add_word(options, path);
        free(path);
    }
}

command parse_command(char *const *words)
{
    command parsed = {0};
    word_list system_folders = {0};
    for (; *words && **words != '-' && !ends_with(*words, ".c"); words++)
        add_word(&parsed.compiler, *words);

    for (; *words; words++) {
        const char *word = *words, *option = option_with_value(word);
        word_list *list =
            strncmp(word, "-M", 2) == 0 ? &parsed.dependency_options : &parsed.options;
        if (option) {
            const char *value = word[strlen(option)] ? word + strlen(option) : *++words;
            if (!value)
                die("%s needs a value", option);
            if (strcmp(option, "-o") == 0) {
                free(parsed.output);
                parsed.output = formatted("%s", value);
                continue;
            }
            note_option(&parsed, &system_folders, option, *value == '=' ? value + 1 : value);
            add_word(list, option);
            add_word(list, *value == '=' ? value + 1 : value);
        } else if (*word == '-') {
            add_word(list, word);
        } else if (parsed.source) {
            die("compiles one kernel file at a time, but got %s and %s", parsed.source, word);
        } else {
            parsed.source = formatted("%s", word);
        }
    }
    if (!parsed.source)
        die("no kernel file was named");
    if (!parsed.output) {
        const char *slash = strrchr(parsed.source, '/');
        parsed.output = with_ending(slash ? slash + 1 : parsed.source, ".o");
    }
    add_words(&parsed.include_folders, &system_folders);
    free_words(&system_folders);
    name_dependency_file(&parsed);
    return parsed;
}

void free_command(command *parsed)
{
    free_words(&parsed->compiler);
    free_words(&parsed->options);
    free_words(&parsed->dependency_options);
    free_words(&parsed->quote_folders);
    free_words(&parsed->include_folders);
    free_words(&parsed->forced_includes);
    free(parsed->definitions.data);
    free(parsed->source);
    free(parsed->output);
}
