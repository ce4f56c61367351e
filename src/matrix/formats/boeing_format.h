/* Harwell-Boeing files, and their successors the Rutherford-Boeing files: compressed columns, as
 * Fortran writes them. */
#ifndef FERRY_MATRIX_FORMATS_BOEING_FORMAT_H
#define FERRY_MATRIX_FORMATS_BOEING_FORMAT_H

#include "matrix/matrix.h"
#include "matrix/text/text.h"

/* `text` has just been opened from `path`, and may be opened again. The caller closes it. Symmetric
 * entries are mirrored and duplicates summed. */
ferry_status ferry_read_boeing(const char *path, ferry_text *text,
                               const ferry_matrix_read_options *options, ferry_matrix_part *part);

#endif
