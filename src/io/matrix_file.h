/* Matrix files of every format, plain or compressed. */
#ifndef FERRY_IO_MATRIX_FILE_H
#define FERRY_IO_MATRIX_FILE_H

#include "matrix/matrix.h"

/* The endings of matrix files, outermost first, and then NULL. */
extern const char *const ferry_matrix_endings[];

/* Reads `path`, or standard input for "-". `format` is "mtx", "csr", "bin" or "bin2". With NULL
 * the ending decides, and Matrix Market is the default. A matrix that would need more than
 * `memory_limit` bytes is refused. Unless `x` is NULL, it gets the vector that a csr file holds,
 * from malloc, or else NULL. After a failure there is nothing to free. */
ferry_status ferry_read_matrix(const char *path, const char *format, size_t memory_limit,
                               ferry_matrix *matrix, double **x);

#endif
