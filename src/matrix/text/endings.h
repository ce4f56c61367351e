/* The endings of file names, in either case. */
#ifndef FERRY_MATRIX_TEXT_ENDINGS_H
#define FERRY_MATRIX_TEXT_ENDINGS_H

#include <stdbool.h>
#include <string.h>

/* Looks at the first `length` bytes of `path`. */
static inline bool ferry_has_ending(const char *path, size_t length, const char *ending)
{
    size_t ending_length = strlen(ending);
    return length > ending_length &&
           strncasecmp(path + length - ending_length, ending, ending_length) == 0;
}

static inline bool ferry_has_market_ending(const char *path, size_t length)
{
    return ferry_has_ending(path, length, ".mtx") || ferry_has_ending(path, length, ".mm");
}

/* The field, the symmetry, and assembled or elemental, as in RUA. */
static inline bool ferry_starts_with_boeing_type(const char *text)
{
    static const char *const letters[] = {"rcipqRCIPQ", "usrhzUSRHZ", "aeAE"};
    for (int k = 0; k < 3; k++)
        if (!text[k] || !strchr(letters[k], text[k]))
            return false;
    return true;
}

/* Harwell-Boeing files end in their type. */
static inline bool ferry_has_boeing_ending(const char *path, size_t length)
{
    return ferry_has_ending(path, length, ".rb") || ferry_has_ending(path, length, ".hb") ||
           (length > 4 && path[length - 4] == '.' &&
            ferry_starts_with_boeing_type(path + length - 3));
}

#endif
