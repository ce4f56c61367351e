/* Matrix files of every format, plain or compressed. */
#ifndef FERRY_MATRIX_FORMATS_MATRIX_FILE_H
#define FERRY_MATRIX_FORMATS_MATRIX_FILE_H

#include "matrix/matrix.h"

/* The endings of matrix files, outermost first, and then NULL. */
extern const char *const ferry_matrix_endings[];

/* Whether the ending is that of a format, compressed or not, or of an archive. */
bool ferry_names_matrix(const char *path);

/* Reads a file, standard input for "-", or a generator. `format` is "mtx", "csr", "bin" or "bin2".
 * With NULL the ending decides, and Matrix Market is the default. A matrix that would need more
 * than `limit` is refused. Unless `x` is NULL, it gets the vector that a csr file holds, from
 * malloc, or else NULL. After a failure there is nothing to free. */
ferry_status ferry_read_matrix(const char *source, const char *format, ferry_matrix_limit limit,
                               ferry_matrix *matrix, double **x);

/* The same for the part whose number and count are set. Its rows have the bits of the whole
 * matrix's, and no others are held; `x` is whole. Several parts need a generator or a regular file.
 * Since duplicates merge, only the sum over the parts tells the whole's entry count. */
ferry_status ferry_load_matrix_part(const char *source, const char *format,
                                    ferry_matrix_limit limit, ferry_matrix_part *part, double **x);

typedef struct {
    const char *format; /* NULL to go by the ending; for "-" that means Matrix Market */
    const double *x;    /* for a csr file; NULL for the default */
    bool is_big_endian; /* for bin2 */
} ferry_write_options;

/* Sets the format that `path` would be written in, or says why it cannot be. */
ferry_status ferry_choose_output_format(const char *path, ferry_write_options *options);

/* Writes as ferry_write_file does. Refuses a matrix that the format cannot hold without loss. */
ferry_status ferry_write_matrix(const char *path, const ferry_matrix *matrix,
                                ferry_write_options options);

/* Element j of the x that a product uses when none is given. */
static inline double ferry_default_x(ferry_index j)
{
    return 1 + (double)(j % 7) / 8;
}

#endif
