#include "has_include.h"

#include <stdlib.h>
#include <string.h>

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

/* The name of a header that a macro stands for throughout, or NULL. */
static const char *expand(const host_view *host, const char *operand)
{
    for (int step = 0; step < 16 && name_length(operand); step++) {
        const char *body = NULL;
        size_t length = name_length(operand);
        for (size_t i = 0; i < host->macro_count; i++) {
            const host_macro *macro = &host->macros[i];
            if (strlen(macro->name) != length || strncmp(macro->name, operand, length) != 0)
                continue;
            if (body && strcmp(body, macro_body(macro)) != 0)
                return NULL;
            body = macro_body(macro);
        }
        if (!body)
            return "<>"; /* so the host did not ask */
        operand = skip_blanks(body);
    }
    return *operand == '"' || *operand == '<' ? operand : NULL;
}

/* The parenthesis that ends an operand of one word, or NULL. */
static const char *end_of_operand(const char *operand)
{
    const char *end = operand + name_length(operand);
    if (*operand == '"' || *operand == '<') {
        end = strchr(operand + 1, *operand == '<' ? '>' : '"');
        if (!end)
            return NULL;
        end++;
    }
    end = skip_blanks(end);
    return *end == ')' ? end : NULL;
}

static bool is_parameter(const directive *line, const char *operand)
{
    const char *list = line->argument + name_length(line->argument);
    if (strcmp(line->keyword, "define") != 0 || *list != '(')
        return false;
    size_t length = name_length(operand);
    for (const char *at = list, *end = strchrnul(list, ')'); (at = next_name(at)) && at < end;
         at += name_length(at)) {
        if (name_length(at) == length && strncmp(at, operand, length) == 0)
            return true;
    }
    return starts_with(operand, "__VA_ARGS__");
}

/* #define NAME(x) __has_include(x), with or without parentheses around the call. */
static bool is_alias(const directive *line, const char *call, const char *end)
{
    const char *body = strchrnul(line->argument, ')');
    return *body && !memchr(line->argument, ',', (size_t)(body - line->argument)) &&
           body + 1 + strspn(body + 1, " \t(") == call && !end[strspn(end, " \t)")] &&
           !starts_with(call, "__has_include_next");
}

static bool was_read(const host_view *host, const char *path)
{
    struct stat file;
    bool found = false;
    for (size_t i = 0; !found && i < host->inclusion_count && (i || stat(path, &file) == 0); i++)
        found = is_same_file(&host->inclusions[i].file, &file);
    return found;
}

static bool asks(const char *at, const word_list *aliases)
{
    char *name = formatted("%.*s", (int)name_length(at), at);
    bool is_question = strcmp(name, "__has_include") == 0 ||
                       strcmp(name, "__has_include_next") == 0 || has_word(aliases, name);
    free(name);
    return is_question && *skip_blanks(at + name_length(at)) == '(';
}

char *answer_has_include(const host_view *host, const header *file, const directive *line,
                         word_list *aliases)
{
    bool defines = strcmp(line->keyword, "define") == 0;
    if (!defines && strcmp(line->keyword, "if") != 0 && strcmp(line->keyword, "elif") != 0)
        return NULL;
    text answered = {0};
    const char *done = line->argument;
    for (const char *at = done + (defines ? name_length(done) : 0); (at = next_name(at));
         at += name_length(at)) {
        if (!asks(at, aliases))
            continue;
        const char *operand = skip_blanks(strchr(at, '(') + 1), *end = end_of_operand(operand);
        bool is_passed_on = is_parameter(line, operand);
        if (end && is_passed_on && is_alias(line, at, end)) {
            char *alias = formatted("%.*s", (int)name_length(line->argument), line->argument);
            add_new_word(aliases, alias);
            free(alias);
            continue;
        }
        const char *name = end && !is_passed_on ? expand(host, operand) : NULL;
        if (!name && was_read(host, file->path))
            die("%s:%d: cannot tell which header this __has_include asks for, so a GPU could get "
                "another answer; name the header there",
                file->path, line->next_line - 1);
        if (!name)
            continue;
        header found = find_header(host, name, file, starts_with(at, "__has_include_next"));
        if (!answered.data)
            append_format(&answered, "#%s ", line->keyword);
        append_format(&answered, "%.*s %d ", (int)(at - done), done,
                      found.path || is_supplied(name));
        free(found.path);
        at = end;
        done = end + 1;
    }
    if (answered.data)
        append_format(&answered, "%s\n", done);
    return answered.data;
}
