#include "directives.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static size_t splice_length(const char *at)
{
    return strncmp(at, "\\\n", 2) == 0 ? 2 : strncmp(at, "\\\r\n", 3) == 0 ? 3 : 0;
}

/* Overwrites comments and line splices with blanks, so that each directive is one line. */
static void blank_comments(char *at)
{
    enum { CODE, LINE_COMMENT, BLOCK_COMMENT, LITERAL } state = CODE;
    char quote = 0;
    while (*at) {
        size_t blanks = splice_length(at), step = 1;
        if (blanks) {
            /* A splice changes no state. */
        } else if (state == BLOCK_COMMENT) {
            blanks = strncmp(at, "*/", 2) == 0 ? 2 : 1;
            state = blanks == 2 ? CODE : state;
        } else if (*at == '\n') {
            state = CODE;
        } else if (state == LINE_COMMENT) {
            blanks = 1;
        } else if (state == LITERAL) {
            step = *at == '\\' && at[1] ? 2 : 1;
            state = *at == quote ? CODE : state;
        } else if (*at == '/' && (at[1] == '*' || at[1] == '/')) {
            state = at[1] == '*' ? BLOCK_COMMENT : LINE_COMMENT;
            blanks = 2;
        } else if (*at == '"' || *at == '\'') {
            state = LITERAL;
            quote = *at;
        }
        memset(at, ' ', blanks);
        at += blanks ? blanks : step;
    }
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && isspace((unsigned char)*at))
        at++;
    return at;
}

static void split_directive(const char *after_hash, const char *end, directive *line)
{
    const char *keyword = skip_blanks(after_hash, end), *argument = keyword;
    while (argument < end && (isalpha((unsigned char)*argument) || *argument == '_'))
        argument++;
    line->keyword = formatted("%.*s", (int)(argument - keyword), keyword);
    argument = skip_blanks(argument, end);
    while (end > argument && isspace((unsigned char)end[-1]))
        end--;
    line->argument = formatted("%.*s", (int)(end - argument), argument);
}

bool opens_conditional(const directive *line)
{
    return strncmp(line->keyword, "if", 2) == 0;
}

bool is_pragma_once(const directive *line)
{
    return strcmp(line->keyword, "pragma") == 0 && strcmp(line->argument, "once") == 0;
}

/* The X of `#ifndef X` or `#if !defined(X)`, or NULL. */
static const char *required_to_be_undefined(const directive *line)
{
    if (strcmp(line->keyword, "ifndef") == 0)
        return line->argument;
    const char *test = next_name(line->argument);
    if (strcmp(line->keyword, "if") != 0 || *line->argument != '!' || !test ||
        !starts_with(test, "defined") || strpbrk(test, "&|=<>?"))
        return NULL;
    return next_name(test + name_length(test));
}

static char *guard_of(const scanned_file *file)
{
    const directive *lines = file->directives;
    const char *code = file->code, *name = file->count < 3 ? NULL : required_to_be_undefined(lines);
    if (!name || strcmp(lines[1].keyword, "define") != 0 ||
        name_length(lines[1].argument) != name_length(name) ||
        strncmp(lines[1].argument, name, name_length(name)) != 0)
        return NULL;
    int depth = 1;
    size_t last = 0;
    while (depth > 0 && ++last < file->count) {
        if (depth == 1 && strncmp(lines[last].keyword, "el", 2) == 0)
            return NULL;
        depth += opens_conditional(&lines[last]) - (strcmp(lines[last].keyword, "endif") == 0);
    }
    const char *first = code + lines[0].begin, *end = code + file->content.length;
    bool holds_all = depth == 0 && skip_blanks(code, first) == first &&
                     skip_blanks(code + lines[last].end, end) == end;
    return holds_all ? formatted("%.*s", (int)name_length(name), name) : NULL;
}

scanned_file scan_file(const char *path)
{
    scanned_file file = {.content = read_file(path)};
    append(&file.content, "\n", 1);
    if (strncmp(file.content.data, "\xEF\xBB\xBF", 3) == 0)
        memset(file.content.data, ' ', 3); /* a byte-order mark is legal only at the very start */
    if (strlen(file.content.data) != file.content.length)
        die("%s holds a zero byte, so it is not C source", path);
    char *code = file.code = formatted("%s", file.content.data);
    blank_comments(code);

    int line_number = 1;
    for (size_t begin = 0, end; code[begin]; begin = end) {
        end = begin + strcspn(code + begin, "\n");
        end += code[end] == '\n';
        for (size_t i = begin; i < end; i++)
            line_number += file.content.data[i] == '\n';
        const char *first = skip_blanks(code + begin, code + end);
        if (first == code + end || *first != '#')
            continue;
        file.directives = grow(file.directives, (file.count + 1) * sizeof *file.directives);
        directive *line = &file.directives[file.count++];
        *line = (directive){.begin = begin, .end = end, .next_line = line_number};
        split_directive(first + 1, code + end, line);
        file.has_pragma_once |= is_pragma_once(line);
    }
    file.guard = guard_of(&file);
    return file;
}

void free_scanned_file(scanned_file *file)
{
    for (size_t i = 0; i < file->count; i++) {
        free(file->directives[i].keyword);
        free(file->directives[i].argument);
    }
    free(file->directives);
    free(file->guard);
    free(file->code);
    free(file->content.data);
}
