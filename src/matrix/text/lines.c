#include "matrix/text/lines.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { CAUSE_BYTES = 512, QUOTED_BYTES = 40 };

bool ferry_lines_advance(ferry_lines *lines)
{
    while (lines->next != lines->end) {
        lines->number++;
        lines->cursor = ferry_skip_blanks(lines->next);
        lines->next = (const char *)rawmemchr(lines->cursor, '\n') + 1;
        if (*lines->cursor != '\n')
            return true;
    }
    return false;
}

bool ferry_take_keyword(ferry_lines *lines, const char *keyword)
{
    /* Not strncasecmp: in a Turkish locale, I is not the capital of i. */
    const char *text = lines->cursor;
    for (; *keyword; keyword++, text++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *keyword)
            return false;
    return ferry_take_until(lines, text);
}

ferry_status ferry_lines_fail(const ferry_lines *lines, ferry_status status, const char *format,
                              ...)
{
    char cause[CAUSE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return ferry_fail(status, "%s:%lld: %s", lines->name,
                      lines->number ? (long long)lines->number : 1, cause);
}

ferry_status ferry_lines_expected(const ferry_lines *lines, const char *format, ...)
{
    char wanted[CAUSE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(wanted, sizeof wanted, format, arguments);
    va_end(arguments);

    const char *word = lines->cursor;
    if (*word == '\n')
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "expected %s, found the end of the line",
                                wanted);
    char quoted[QUOTED_BYTES + sizeof "\\xff"];
    size_t length = 0;
    for (; !ferry_ends_word(*word) && length < QUOTED_BYTES; word++)
        length +=
            (size_t)snprintf(quoted + length, sizeof quoted - length,
                             *word > ' ' && *word <= '~' ? "%c" : "\\x%02x", (unsigned char)*word);
    quoted[length] = '\0';
    bool shortened = !ferry_ends_word(*word);
    bool binary = memchr(lines->cursor, '\0', (size_t)(lines->next - lines->cursor));
    return ferry_lines_fail(lines, FERRY_ERROR_FILE, "expected %s, found \"%s%s\"%s", wanted,
                            quoted, shortened ? "..." : "",
                            binary ? "; the file must be ASCII or UTF-8 text" : "");
}
