/* Long runs of text, formatted on all threads. */
#ifndef FERRY_MATRIX_TEXT_TEXT_WRITER_H
#define FERRY_MATRIX_TEXT_TEXT_WRITER_H

#include "matrix/text/number.h"

#include <ferry/status.h>

/* Room for four numbers, each with a separator. */
enum { FERRY_ITEM_BYTES = 4 * (FERRY_NUMBER_BYTES + 1) };

/* A run is its heading, and then items from 0 to `count`. A list of runs ends with no heading. */
typedef struct {
    const char *heading;
    ferry_index count;
    /* Formats the items from `first` up to `end`, and returns the end of the text. */
    char *(*format)(char *text, const void *items, ferry_index first, ferry_index end);
    const void *items;
} ferry_text_run;

/* Writes as ferry_write_file does. */
ferry_status ferry_write_text(const char *path, const ferry_text_run *runs);

#endif
