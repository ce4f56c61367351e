/* A text file, compressed or not, read word by word. Its lines may have any length. */
#ifndef CLI_HARNESS_FILES_WORDS_H
#define CLI_HARNESS_FILES_WORDS_H

#include "terminal/terminal.h"

#include <ferry/file.h>

typedef struct {
    const char *word; /* the current one; empty at the end of a line */
    bool ended;

    const char *name;
    ferry_input *input;
    int64_t line;
    int64_t padding; /* bytes read that no value accounts for */
    bool is_in_line;
    size_t at, filled;
    char word_room[4096], block[1 << 16];
} word_reader;

/* Moves to the first word. Whatever the result, ferry_input_close(reader->input) must follow. */
ferry_status open_words(const char *path, word_reader *reader);

/* The end of each line comes as an empty word. */
ferry_status next_word(word_reader *reader);

/* The same after a value. Only so much text may go by without one. */
ferry_status next_after_value(word_reader *reader);

/* Whether nothing is left of the line but a comment, which starts with % or a lone #. */
bool at_line_end(const word_reader *reader);

/* Passes over comments and the ends of lines, or sets `ended`. */
ferry_status skip_to_data(word_reader *reader);

/* Puts "NAME:LINE: " before ferry_error(). */
ferry_status fail_at_line(const word_reader *reader, ferry_status status);

/* Fails with "expected ..., found ...", quoting the current word. */
ferry_status fail_expecting(const word_reader *reader, const char *wanted);

#endif
