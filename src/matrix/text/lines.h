/* Words and numbers from whole lines in memory. A block of lines refers to no file or shared
 * state, so separate blocks can be parsed at the same time. */
#ifndef FERRY_MATRIX_TEXT_LINES_H
#define FERRY_MATRIX_TEXT_LINES_H

#include "matrix/text/number.h"

#include <ferry/status.h>

typedef struct {
    const char *name;       /* of the file, for messages */
    int64_t number;         /* of the current line, from 1 */
    const char *cursor;     /* at a word of the current line, or at its end */
    const char *next, *end; /* the lines after it, each with its newline */
} ferry_lines;

/* Moves to the next line that is not blank, if the block has one. */
bool ferry_lines_advance(ferry_lines *lines);

/* Fails with "NAME:LINE: " before the message. The arguments may include ferry_error(). */
ferry_status ferry_lines_fail(const ferry_lines *lines, ferry_status status, const char *format,
                              ...) __attribute__((format(printf, 3, 4)));

/* Fails with "expected ..., found ...", quoting the word at the cursor in printable ASCII. */
ferry_status ferry_lines_expected(const ferry_lines *lines, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Ends the message about an index of 0. */
#define FERRY_COUNTS_FROM_ZERO "; the file counts from 0, but its format counts from 1"

/* Each "take" moves past the word at the cursor if it is what was asked for, and else stays. */

/* Takes `keyword`, which is given in lower case and may be written in either. */
bool ferry_take_keyword(ferry_lines *lines, const char *keyword);

static inline bool ferry_is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\f';
}

static inline bool ferry_ends_word(char character)
{
    return character == '\n' || ferry_is_blank(character);
}

static inline const char *ferry_skip_blanks(const char *text)
{
    while (ferry_is_blank(*text))
        text++;
    return text;
}

/* Takes the text up to `end`, if that is not NULL and ends the word. */
static inline bool ferry_take_until(ferry_lines *lines, const char *end)
{
    if (!end || !ferry_ends_word(*end))
        return false;
    lines->cursor = ferry_skip_blanks(end);
    return true;
}

static inline bool ferry_take_count(ferry_lines *lines, int64_t least, int64_t most, int64_t *count)
{
    const char *end = ferry_parse_count(lines->cursor, lines->end, count);
    return end && *count >= least && *count <= most && ferry_take_until(lines, end);
}

static inline bool ferry_take_real(ferry_lines *lines, double *value)
{
    return ferry_take_until(lines, ferry_parse_real(lines->cursor, lines->end, value));
}

/* Whether nothing is left of the current line but a comment. A # must stand alone to start one,
 * or a spreadsheet's #N/A would be skipped. */
static inline bool ferry_at_line_end(const ferry_lines *lines)
{
    const char *text = lines->cursor;
    return *text == '\n' || *text == '%' || (*text == '#' && ferry_ends_word(text[1]));
}

static inline ferry_status ferry_expect_line_end(const ferry_lines *lines)
{
    return ferry_at_line_end(lines) ? FERRY_OK : ferry_lines_expected(lines, "the end of the line");
}

#endif
