/* spmv-acc's binary formats. In 32-bit integers, bin holds the rows, columns and entries, the row
 * offsets and the columns; the values follow. bin2 puts a mark, a version and a kind before that.
 */
#ifndef FERRY_MATRIX_FORMATS_BINARY_FORMAT_H
#define FERRY_MATRIX_FORMATS_BINARY_FORMAT_H

#include "matrix/matrix.h"

enum { FERRY_BIN2_MARK = 0x20211015, FERRY_BIN2_VERSION = 2 };

/* Patterns store no values, integers 32 bits, and the others a double. */
typedef enum {
    FERRY_BIN2_PATTERN = 1,
    FERRY_BIN2_INTEGER,
    FERRY_BIN2_REAL,
    FERRY_BIN2_REAL_PART
} ferry_bin2_kind;

/* A row count may look like a compressor's mark, so the caller must know whether it is one. */
ferry_status ferry_read_bin(const char *path, bool is_compressed,
                            const ferry_matrix_read_options *options, ferry_matrix_part *part);

/* In either byte order. */
ferry_status ferry_read_bin2(const char *path, const ferry_matrix_read_options *options,
                             ferry_matrix_part *part);

ferry_status ferry_write_bin(const char *path, const ferry_matrix *matrix);

/* With the smallest kind that keeps every bit. */
ferry_status ferry_write_bin2(const char *path, const ferry_matrix *matrix, bool is_big_endian);

#endif
