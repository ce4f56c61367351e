/* Matrix Market files, plain or compressed. */
#ifndef FERRY_MATRIX_FORMATS_MATRIX_MARKET_H
#define FERRY_MATRIX_FORMATS_MATRIX_MARKET_H

#include "matrix/matrix.h"
#include "matrix/text/text.h"

/* `text` has just been opened from `path`, and may be opened again. The caller closes it. Symmetric
 * entries are mirrored and duplicates summed. A matrix that would need too much memory is refused,
 * and so is a file with a symmetry that holds an entry and its mirror image: of several parts, by
 * the one with the entry below the diagonal. */
ferry_status ferry_read_matrix_market(const char *path, ferry_text *text,
                                      const ferry_matrix_read_options *options,
                                      ferry_matrix_part *part);

/* Every stored entry, row by row, as a general matrix in coordinates. */
ferry_status ferry_write_matrix_market(const char *path, const ferry_matrix *matrix);

#endif
