/* A text file, read in blocks of whole lines. */
#ifndef FERRY_MATRIX_TEXT_TEXT_H
#define FERRY_MATRIX_TEXT_TEXT_H

#include "matrix/text/input.h"
#include "matrix/text/lines.h"
#include "matrix/text/padding.h"

typedef struct {
    char *bytes; /* from malloc */
    size_t capacity;
} ferry_text_buffer;

typedef struct {
    ferry_lines lines; /* the current block */
    bool ended;        /* no line is left */
    bool splits_lines, line_goes_on;
    ferry_input *input;
    ferry_text_buffer buffer;
    int64_t values; /* taken from the block: the caller counts them, to limit the padding */
    int64_t padding;
    size_t unfinished; /* bytes of a line that follow the block */
} ferry_text;

/* Opens what ferry_input_open does, and moves to the first line that is not blank. Whatever the
 * result, ferry_text_close must follow. */
ferry_status ferry_text_open(const char *path, ferry_text *text);

/* The same for lines of any length. A long one comes as several with one number, cut at blanks.
 * Not for a format with comments. */
ferry_status ferry_text_open_split(const char *path, ferry_text *text);

/* Replaces the block, which must be used up, with the next one, or sets `ended`. */
ferry_status ferry_text_next_block(ferry_text *text);

/* The same into a buffer of the caller's, which starts as zeros, so that earlier blocks live on.
 * The latest block's buffer must still be there. The message gives the cause without the place. */
ferry_status ferry_text_read_block(ferry_text *text, ferry_text_buffer *buffer);

/* Moves to the next line that is not blank, in whichever block, or sets `ended`. */
ferry_status ferry_text_next_line(ferry_text *text);

/* Moves on until the cursor is at a word outside a comment, or sets `ended`. */
ferry_status ferry_text_next_data(ferry_text *text);

/* Closing it again does nothing. */
void ferry_text_close(ferry_text *text);

#endif
