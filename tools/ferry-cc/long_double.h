/* Devices' compilers take `long double` in silence, for a type of another size or precision. */
#ifndef FERRY_CC_LONG_DOUBLE_H
#define FERRY_CC_LONG_DOUBLE_H

#include "directives.h"

/* Appends a part of a file, with a name that no compiler knows in place of that type. */
void append_without_long_double(text *to, const scanned_file *file, size_t begin, size_t end);

#endif
