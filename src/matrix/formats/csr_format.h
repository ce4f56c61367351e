/* spmv-acc's text format: a title, then a line each of values, columns, row offsets and x. */
#ifndef FERRY_MATRIX_FORMATS_CSR_FORMAT_H
#define FERRY_MATRIX_FORMATS_CSR_FORMAT_H

#include "matrix/matrix.h"

ferry_status ferry_read_csr(const char *path, const ferry_matrix_read_options *options,
                            ferry_matrix_part *part);

/* Without an `x`, the file gets the default one. */
ferry_status ferry_write_csr(const char *path, const ferry_matrix *matrix);

#endif
