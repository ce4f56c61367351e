/* Fields of CSV. */
#ifndef CLI_RESULTS_CSV_H
#define CLI_RESULTS_CSV_H

#include <stdio.h>

/* Quoted, and on one line: what is not printable becomes '?'. Text that a spreadsheet would take
 * for a formula gets a leading apostrophe. */
void write_csv_text(FILE *file, const char *text);

#endif
