/* Tables for people. The widths are set before the first row, so that rows can appear as they
 * finish. A longer cell pushes only its own row out of line. */
#ifndef CLI_TERMINAL_TABLE_H
#define CLI_TERMINAL_TABLE_H

#include "terminal.h"

enum { COLUMN_GAP = 2, MAX_COLUMNS = 24 };

typedef enum { ALIGN_LEFT, ALIGN_RIGHT } alignment;

typedef struct {
    const char *title;
    int width; /* at least the title's */
    alignment align;
} table_column;

/* The columns end at the first one without a title. */
typedef struct {
    int indent;
    table_column columns[MAX_COLUMNS];
} table;

/* Widens a column to hold `text`. */
void fit_column(table_column *column, const char *text);

int column_width(const table_column *column);

void print_titles(const table *form);

/* `cells` ends with NULL, and may end before the columns do. No row ends in blanks. */
void print_row(const table *form, const char *const *cells);
#define PRINT_ROW(form, ...) print_row(form, (const char *const[]){__VA_ARGS__, NULL})

#endif
