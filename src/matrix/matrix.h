/* A sparse matrix in host memory, in compressed rows. */
#ifndef FERRY_MATRIX_MATRIX_H
#define FERRY_MATRIX_MATRIX_H

#include <ferry/status.h>

/* Columns ascend within a row and never repeat. Neither dimension exceeds INT32_MAX. */
typedef struct ferry_matrix {
    ferry_index rows, cols, entries;
    int64_t *row_offsets; /* rows + 1 */
    int32_t *columns;
    double *values; /* of a complex matrix, the real and then the imaginary part of each entry */
    bool is_complex;
} ferry_matrix;

/* One of `count` runs of rows that hold about as many entries each, and together all rows in order.
 * A part may have no rows. */
typedef struct {
    int number, count; /* set by the caller; parts are numbered from 0 */
    ferry_matrix own;  /* its offsets start at 0, and its columns are those of the whole matrix */
    ferry_index first_row, all_rows;
} ferry_matrix_part;

/* What a matrix that is read or generated may take. Of a part, only its own rows count. */
typedef struct {
    size_t bytes;
    /* Unless NULL, may refuse the sizes that a header or generator promises, before any array is
     * allocated. It is for a caller that will need more memory than the matrix's own. */
    ferry_status (*admit)(const void *context, const ferry_matrix *outline);
    const void *context;
} ferry_matrix_limit;

#define FERRY_AT_MOST(limit) ((ferry_matrix_limit){.bytes = (limit)})

/* The doubles in one value. */
static inline int ferry_value_parts(bool is_complex)
{
    return is_complex ? 2 : 1;
}

/* The first row that starts at or after the entry at `place`; `rows` if none does. */
ferry_index ferry_first_row_from(const ferry_matrix *matrix, int64_t place);

/* Frees the arrays and zeroes the struct. */
void ferry_matrix_free(ferry_matrix *matrix);

#endif
