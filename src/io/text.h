/* A text file, read in blocks of whole lines. */
#ifndef FERRY_IO_TEXT_H
#define FERRY_IO_TEXT_H

#include "io/input.h"
#include "io/lines.h"

typedef struct {
    ferry_lines lines; /* the current block */
    bool ended;        /* no line is left */
    bool splits_lines, line_goes_on;
    ferry_input *input;
    char *buffer;
    size_t filled, capacity;
} ferry_text;

/* Opens what ferry_input_open does, and moves to the first line that is not blank. Whatever the
 * result, ferry_text_close must follow. */
ferry_status ferry_text_open(const char *path, ferry_text *text);

/* The same for lines of any length. A long one comes as several with one number, cut at blanks. */
ferry_status ferry_text_open_split(const char *path, ferry_text *text);

/* Replaces the block, which must be used up, with the next one, or sets `ended`. */
ferry_status ferry_text_next_block(ferry_text *text);

/* Moves to the next line that is not blank, in whichever block, or sets `ended`. */
ferry_status ferry_text_next_line(ferry_text *text);

/* Moves on until the cursor is at a word outside a comment, or sets `ended`. */
ferry_status ferry_text_next_data(ferry_text *text);

void ferry_text_close(ferry_text *text);

#endif
