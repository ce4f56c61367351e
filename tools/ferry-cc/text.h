/* Growing strings and lists. ferry-cc is short-lived, so it exits when memory runs out. */
#ifndef FERRY_CC_TEXT_H
#define FERRY_CC_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct {
    char *data; /* ends with a zero; NULL while empty */
    size_t length, capacity;
} text;

typedef struct {
    char **items; /* owned; ends with NULL */
    size_t count;
} word_list;

_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *grow(void *block, size_t bytes);
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool starts_with(const char *word, const char *start);
bool ends_with(const char *word, const char *ending);
/* The length of the identifier at `at`, or 0. */
size_t name_length(const char *at);
/* The next identifier outside numbers and literals in code that has no comments, or NULL. */
const char *next_name(const char *at);

void append(text *to, const char *data, size_t length);
void append_format(text *to, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool is_plain_file(const char *path);
text read_stream(FILE *file, const char *name);
text read_file(const char *path);
void write_file(const char *path, const text *content);
/* Both have `length` bytes, so nothing else in the file moves. */
void replace_in_file(const char *path, const char *from, const char *to, size_t length);

void add_word(word_list *list, const char *word);
void add_words(word_list *list, const word_list *more);
void add_all(word_list *list, const char *const *words); /* up to a NULL */
bool is_one_of(const char *word, const char *const *choices);
bool has_word(const word_list *list, const char *word);
void add_new_word(word_list *list, const char *word); /* unless it is there */
void free_words(word_list *list);

#endif
