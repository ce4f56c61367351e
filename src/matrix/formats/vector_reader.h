/* The layouts of a vector file: a column, a row, or a Matrix Market array or list of entries. */
#ifndef FERRY_MATRIX_FORMATS_VECTOR_READER_H
#define FERRY_MATRIX_FORMATS_VECTOR_READER_H

#include "matrix/text/text.h"

#include <ferry/matrix.h>

/* `text` has just been opened. The values start as NULL, and need freeing even after a failure. */
ferry_status ferry_read_vector_text(ferry_text *text, size_t memory_limit, ferry_vector *vector);

#endif
