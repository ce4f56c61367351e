#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(2);
}

void *grow(void *block, size_t bytes)
{
    block = realloc(block, bytes);
    if (!block)
        die("out of memory");
    return block;
}

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format,
                                                               va_list arguments)
{
    char *result;
    if (vasprintf(&result, format, arguments) < 0)
        die("out of memory");
    return result;
}

char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *result = format_list(format, arguments);
    va_end(arguments);
    return result;
}

bool starts_with(const char *word, const char *start)
{
    return strncmp(word, start, strlen(start)) == 0;
}

bool ends_with(const char *word, const char *ending)
{
    size_t length = strlen(word), ending_length = strlen(ending);
    return length >= ending_length && strcmp(word + length - ending_length, ending) == 0;
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    return length;
}

size_t name_length(const char *at)
{
    return isdigit((unsigned char)*at) ? 0 : word_length(at);
}

const char *next_name(const char *at)
{
    while (*at && !name_length(at)) {
        if (*at == '"' || *at == '\'') {
            char quote = *at++;
            while (*at && *at != quote && *at != '\n')
                at += *at == '\\' && at[1] ? 2 : 1;
            at += *at == quote;
        } else {
            at += word_length(at) ? word_length(at) : 1;
        }
    }
    return *at ? at : NULL;
}

void append(text *to, const char *data, size_t length)
{
    if (!to->data || to->length + length >= to->capacity) {
        to->capacity = 2 * (to->length + length) + 1;
        to->data = grow(to->data, to->capacity);
    }
    memcpy(to->data + to->length, data, length);
    to->length += length;
    to->data[to->length] = '\0';
}

void append_format(text *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *piece = format_list(format, arguments);
    va_end(arguments);
    append(to, piece, strlen(piece));
    free(piece);
}

bool is_plain_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

text read_stream(FILE *file, const char *name)
{
    text content = {0};
    char block[16384];
    size_t length;
    do {
        length = fread(block, 1, sizeof block, file);
        append(&content, block, length);
    } while (length == sizeof block);
    if (ferror(file))
        die("%s: %s", name, strerror(errno));
    return content;
}

text read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        die("%s: %s", path, strerror(errno));
    text content = read_stream(file, path);
    fclose(file);
    return content;
}

void write_file(const char *path, const text *content)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(content->data, 1, content->length, file) != content->length ||
        fclose(file) != 0)
        die("%s: %s", path, strerror(errno));
}

void replace_in_file(const char *path, const char *from, const char *to, size_t length)
{
    text content = read_file(path);
    char *end = content.data + content.length;
    for (char *at = content.data; (at = memmem(at, (size_t)(end - at), from, length));)
        memcpy(at, to, length);
    write_file(path, &content);
    free(content.data);
}

void add_word(word_list *list, const char *word)
{
    list->items = grow(list->items, (list->count + 2) * sizeof *list->items);
    list->items[list->count++] = formatted("%s", word);
    list->items[list->count] = NULL;
}

void add_words(word_list *list, const word_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        add_word(list, more->items[i]);
}

void add_all(word_list *list, const char *const *words)
{
    for (; *words; words++)
        add_word(list, *words);
}

bool is_one_of(const char *word, const char *const *choices)
{
    for (; *choices; choices++) {
        if (strcmp(word, *choices) == 0)
            return true;
    }
    return false;
}

bool has_word(const word_list *list, const char *word)
{
    return list->count && is_one_of(word, (const char *const *)list->items);
}

void add_new_word(word_list *list, const char *word)
{
    if (!has_word(list, word))
        add_word(list, word);
}

void free_words(word_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (word_list){0};
}
