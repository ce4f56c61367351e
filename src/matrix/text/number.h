/* Numbers in text, whatever the locale. Each parser reads from the start of `text`, and returns
 * where the number ends, or NULL if there is none. The caller checks what follows. It may look
 * ahead as far as `limit`, before which the number must have ended. */
#ifndef FERRY_MATRIX_TEXT_NUMBER_H
#define FERRY_MATRIX_TEXT_NUMBER_H

#include "matrix/text/digits.h"

/* For letters only. */
static inline char ferry_lower_case(char letter)
{
    return (char)(letter | 0x20);
}

/* A correctly rounded decimal, inf or nan. Fortran's 1.0D+03 and 1.0-100 are understood. */
const char *ferry_parse_real(const char *text, const char *limit, double *value);

/* These write without a terminating zero, and return the end. A real gets 15 digits or fewer if
 * those read back as the same double, and else 16 or 17. */
enum { FERRY_NUMBER_BYTES = 24 };
char *ferry_format_real(char *text, double value);
char *ferry_format_count(char *text, uint64_t count);

/* Digits, after an optional plus sign, for a number up to INT64_MAX. */
static inline const char *ferry_parse_count(const char *text, const char *limit, int64_t *value)
{
    /* A branch for the rare sign, so that loading the digits need not wait for it. */
    if (!ferry_is_digit(*text)) {
        if (*text != '+' || !ferry_is_digit(text[1]))
            return NULL;
        text++;
    }
    uint64_t count = 0;
    if (limit - text >= 8)
        text += ferry_leading_digits(text, &count);
    for (; ferry_is_digit(*text); text++) {
        if (count > INT64_MAX / 10)
            return NULL;
        count = 10 * count + (uint64_t)(*text - '0');
    }
    *value = (int64_t)count;
    return count <= INT64_MAX ? text : NULL;
}

#endif
