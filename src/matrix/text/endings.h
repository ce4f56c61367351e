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

#endif
