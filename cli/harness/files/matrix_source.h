/* A MATRIX operand: a file, "-" or a generator. */
#ifndef CLI_HARNESS_FILES_MATRIX_SOURCE_H
#define CLI_HARNESS_FILES_MATRIX_SOURCE_H

#include "terminal/terminal.h"

#include <ferry/matrix.h>

typedef struct {
    size_t bytes;
    /* Unless NULL, may refuse sizes for which the workload's own arrays would not fit. */
    ferry_status (*check_sizes)(const void *context, const ferry_matrix *sizes);
    const void *context;
} matrix_limit;

/* ferry_matrix_read, with progress, and with readable sizes in its messages. */
ferry_status load_matrix(const char *source, const char *format, int part, int parts,
                         matrix_limit limit, ferry_matrix *matrix);

ferry_status check_matrix_memory(double bytes, size_t memory_limit);

bool is_generator(const char *source);

/* The FILE of "gen:tiled:COUNT:FILE", or NULL for any other source. */
const char *tiled_file(const char *source);

/* Whether the name has an ending of a matrix format, a compressor or an archive. */
bool has_matrix_ending(const char *path);

/* Without a file's folder and endings. */
short_text matrix_name(const char *source);

/* Element j of the x that a product uses when none is given. */
static inline double default_x(ferry_index j)
{
    return 1 + (double)(j % 7) / 8;
}

#endif
