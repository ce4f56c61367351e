/* Text for people. Names come from users' files, so whatever is not printable UTF-8 shows as '?'.
 */
#ifndef CLI_TERMINAL_TERMINAL_H
#define CLI_TERMINAL_TERMINAL_H

#include "format.h"
#include "status.h"

/* Call once, before the rest. */
void start_terminal(void);

/* These go to standard error. Progress shows on a terminal only, until the next output. */
void print_error_message(const char *format, ...) PRINTF_LIKE(1);
void print_warning(const char *format, ...) PRINTF_LIKE(1);
void print_notice(const char *format, ...) PRINTF_LIKE(1);
void show_progress(const char *format, ...) PRINTF_LIKE(1);
void clear_progress(void);

/* For the ranks after the first. */
void hide_warnings_and_progress(void);

/* Fails if anything written to standard output so far was lost. */
ferry_status flush_output(void);

/* From now on flush_output() only notes a failure, and a closed pipe or a limit on the size of
 * files does not end the process. It is for a command whose results also go to a file. */
void defer_output_errors(void);
ferry_status deferred_output_error(void);

/* Returns the bytes of the character at `text`. A malformed byte stands for itself. */
int read_character(const char *text, uint32_t *code, bool *is_printable);

void make_printable(char *text, bool keep_line_breaks);
int text_width(const char *text);

void print_printable(const char *text);

/* Prints to standard output, padded to `width` columns. */
void print_cell(const char *text, int width);

/* Ends a line that has reached column `indent`, and goes on there if the words need more lines.
 * The second call only counts those lines. */
void print_wrapped(const char *words, int indent);
int wrapped_lines(const char *words, int indent);

/* Of the terminal on standard output, or else of the smallest usual one. */
int screen_lines(void);

#endif
