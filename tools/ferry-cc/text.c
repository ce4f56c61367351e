#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

text read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        die("%s: %s", path, strerror(errno));
    text content = {0};
    char block[16384];
    size_t length;
    do {
        length = fread(block, 1, sizeof block, file);
        append(&content, block, length);
    } while (length == sizeof block);
    if (ferror(file))
        die("%s: %s", path, strerror(errno));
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

void free_words(word_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (word_list){0};
}
