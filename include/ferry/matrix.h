/* Reading, writing and generating sparse matrices and vectors, in host memory. These calls are in
 * libferry-matrix: see docs/matrices.md. */
#ifndef FERRY_MATRIX_H
#define FERRY_MATRIX_H

#include <ferry/sparse.h>
#include <ferry/status.h>

#ifndef FERRY_DEVICE_COMPILER_
FERRY_BEGIN_C_

/* Compressed sparse rows, counted from 0. In a matrix that was read, the columns ascend within a
 * row and never repeat. Later releases may append fields. */
typedef struct ferry_matrix {
    ferry_index rows, cols, entries; /* at most INT32_MAX rows and columns */
    int64_t *row_offsets;            /* rows + 1 of them, from 0 to `entries` */
    int32_t *columns;
    double *values; /* if complex, the real and then the imaginary part of each entry */
    bool is_complex;
    double *x;                       /* the `cols` values that a csr file holds, or else NULL */
    ferry_index first_row, all_rows; /* where a part lies in the whole matrix */
} ferry_matrix;

/* Zero is each field's default. Later releases may append fields. */
typedef struct ferry_matrix_read_options {
    const char *format;  /* "mtx", "rb", "csr", "bin" or "bin2"; NULL to go by the ending */
    int part, parts;     /* keeps one of `parts` runs of rows with about as many entries each */
    size_t memory_limit; /* in bytes; 0 for ferry_host_memory_bytes(1) */
    /* Takes the place of the limit, and refuses by returning ferry_fail(...). It is asked before
     * memory is taken, perhaps many times. `sizes` has no arrays, and is NULL while they are
     * unknown. */
    ferry_status (*check_memory)(const void *context, double bytes, const ferry_matrix *sizes);
    const void *context; /* for both callbacks */
    /* Hears of what was ignored in a file that was read, with its name and line. */
    void (*warn)(const void *context, const char *message);
} ferry_matrix_read_options;

/* Reads a file, standard input for "-", or a generator such as "gen:stencil27:160". `options` may
 * be NULL. After a failure, `*matrix` is all zeros. */
FERRY_API ferry_status ferry_matrix_read(const char *source,
                                         const ferry_matrix_read_options *options,
                                         ferry_matrix *matrix);

/* Calls free() on each array, and zeroes the struct. NULL is ignored. */
FERRY_API void ferry_matrix_free(ferry_matrix *matrix);

/* The same arrays, as ferry_spmv_plan_create takes them. For NULL, one that it refuses. */
FERRY_API ferry_csr ferry_matrix_csr(const ferry_matrix *matrix);

/* Zero is each field's default. Later releases may append fields. */
typedef struct ferry_matrix_write_options {
    const char *format; /* NULL to go by the ending; for "-" that means "mtx" */
    bool is_big_endian; /* for bin2 */
} ferry_matrix_write_options;

/* Writes as ferry_write_file does. Refuses a matrix whose arrays disagree with its sizes, or whose
 * entries the format cannot hold. `options` may be NULL. */
FERRY_API ferry_status ferry_matrix_write(const char *path,
                                          const ferry_matrix_write_options *options,
                                          const ferry_matrix *matrix);

/* The format that ferry_matrix_write would use, or why it would refuse. It opens no file. */
FERRY_API ferry_status ferry_matrix_output_format(const char *path,
                                                  const ferry_matrix_write_options *options,
                                                  const char **format);

/* What a regular file holds, judged by its first MiB and not by its name: a matrix format,
 * "vector", "tar", "empty" or "unknown". It fails on an archive without a matrix. */
FERRY_API ferry_status ferry_matrix_detect_format(const char *path, const char **format);

typedef struct ferry_vector {
    ferry_type type;
    ferry_index count;
    void *values;
} ferry_vector;

/* Set the type, and the count that the file must hold or -1 for any. Sets the count and the values,
 * which are for free(). `memory_limit` is as for a matrix. */
FERRY_API ferry_status ferry_vector_read(const char *path, size_t memory_limit,
                                         ferry_vector *vector);

/* Writes one value a line, in full precision, as ferry_write_file does. */
FERRY_API ferry_status ferry_vector_write(const char *path, const ferry_vector *vector);

FERRY_END_C_
#endif

#endif
