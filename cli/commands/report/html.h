/* Markup, in which text always stays text. */
#ifndef CLI_COMMANDS_REPORT_HTML_H
#define CLI_COMMANDS_REPORT_HTML_H

#include "terminal/terminal.h"

#include <stdio.h>

/* As fprintf, but each %s is escaped. It knows only %s, %d, %zu, %.1f, %g and %%. */
void html(FILE *file, const char *format, ...) PRINTF_LIKE(2);

/* Three significant digits, or all those before the point. */
short_text show_number(double number);

/* These give "" for 0, which stands for unknown. */
short_text show_bandwidth(double per_second);
short_text show_flop_rate(double per_second);
short_text show_giga(double per_second);
short_text show_time(double seconds);
short_text show_size(double bytes);
short_text show_share(double fraction);
short_text show_count(double count);
typedef short_text number_style(double number);

/* "1 result", "2 results" */
short_text show_counted(size_t count, const char *noun);

/* A sortable table: start it, give each column, start the rows, give their cells, and end it. */
void start_table(FILE *file, const char *caption);
void text_column(FILE *file, const char *title);
void number_column(FILE *file, const char *title);
void start_rows(FILE *file);
void start_row(FILE *file);
void text_cell(FILE *file, const char *text);
void number_cell(FILE *file, double number, number_style *show);
void end_table(FILE *file);

#endif
