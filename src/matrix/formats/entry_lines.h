/* The line of each entry of a Matrix Market file, for a fault that shows only once all are read. */
#ifndef FERRY_MATRIX_FORMATS_ENTRY_LINES_H
#define FERRY_MATRIX_FORMATS_ENTRY_LINES_H

#include "matrix/matrix.h"
#include "matrix/text/lines.h"

/* Starts as zeros. It holds only the entries that follow a comment or a blank line. */
typedef struct {
    ferry_list jumps;
} ferry_entry_lines;

/* Takes the lines of `block` that follow its current one. They hold `entries` entries in
 * `line_count` lines, and the first is the file's entry `first_entry`, counted from 0. */
ferry_status ferry_note_entry_lines(ferry_entry_lines *known, ferry_lines block, int64_t line_count,
                                    ferry_index first_entry, ferry_index entries);

int64_t ferry_line_of_entry(const ferry_entry_lines *known, ferry_index entry);

void ferry_forget_entry_lines(ferry_entry_lines *known);

#endif
