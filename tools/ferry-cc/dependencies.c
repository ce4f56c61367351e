#include "dependencies.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void add_dependency_options(word_list *words, const command *compile, const char *object)
{
    if (!compile->dependencies.option)
        return;
    char *path = formatted("%s.d", object);
    add_all(words,
            (const char *[]){compile->dependencies.option, "-MT", "pass", "-MF", path, NULL});
    free(path);
}

/* Up to the end of the first rule. */
static void add_prerequisites(const char *at, word_list *prerequisites)
{
    while (*at && *at != '\n') {
        size_t length = 0;
        while (at[length] && !isspace((unsigned char)at[length]) &&
               !starts_with(at + length, "\\\n"))
            length += at[length] == '\\' && at[length + 1] ? 2 : 1;
        char *name = formatted("%.*s", (int)length, at);
        if (length)
            add_new_word(prerequisites, name);
        free(name);
        at += length ? length : *at == '\\' ? 2 : 1;
    }
}

void take_dependencies(const char *object, word_list *prerequisites)
{
    char *path = formatted("%s.d", object);
    if (is_plain_file(path)) {
        text rule = read_file(path);
        const char *colon = strchr(rule.data, ':');
        if (colon)
            add_prerequisites(colon + 1, prerequisites);
        free(rule.data);
        unlink(path);
    }
    free(path);
}

void write_dependencies(const command *compile, word_list *prerequisites, const word_list *copied)
{
    const dependency_request *request = &compile->dependencies;
    if (!request->option)
        return;
    for (size_t i = 0; i < copied->count; i++) {
        text name = {0};
        append_for_make(&name, copied->items[i] + (starts_with(copied->items[i], "./") ? 2 : 0));
        name.data[name.length - 1] = '\0';
        add_new_word(prerequisites, name.data);
        free(name.data);
    }
    text rule = {0};
    append_format(&rule, "%.*s:", (int)request->targets.length - 1, request->targets.data);
    for (size_t i = 0; i < prerequisites->count; i++)
        append_format(&rule, "%s %s", i ? " \\\n" : "", prerequisites->items[i]);
    append(&rule, "\n", 1);
    /* The first is the source. */
    for (size_t i = 1; request->has_phony_targets && i < prerequisites->count; i++)
        append_format(&rule, "%s:\n", prerequisites->items[i]);
    write_file(request->path, &rule);
    free(rule.data);
}
