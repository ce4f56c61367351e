/* Binary formats that users keep matrices and vectors in, and that Ferry does not read. */
#ifndef FERRY_MATRIX_TEXT_FOREIGN_H
#define FERRY_MATRIX_TEXT_FOREIGN_H

#include <ferry/status.h>

/* Fails, with the format and a way out, if a file's first bytes are those of one. */
ferry_status ferry_refuse_foreign_format(const char *bytes, size_t length);

#endif
