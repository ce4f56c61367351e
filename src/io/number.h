/* Numbers in text, whatever the locale. Each function reads from the start of `text`, and returns
 * where the number ends, or NULL if there is none. The caller checks what follows. */
#ifndef FERRY_IO_NUMBER_H
#define FERRY_IO_NUMBER_H

#include <ferry/base.h>

/* A correctly rounded decimal, inf or nan. Fortran's 1.0D+03 and 1.0-100 are understood. */
const char *ferry_parse_real(const char *text, double *value);

static inline bool ferry_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Digits, after an optional plus sign, for a number up to INT64_MAX. */
static inline const char *ferry_parse_count(const char *text, int64_t *value)
{
    text += *text == '+';
    if (!ferry_is_digit(*text))
        return NULL;
    uint64_t count = 0;
    do {
        if (count > INT64_MAX / 10)
            return NULL;
        count = 10 * count + (uint64_t)(*text++ - '0');
    } while (ferry_is_digit(*text));
    *value = (int64_t)count;
    return count <= INT64_MAX ? text : NULL;
}

#endif
