/* A MATRIX operand: a file, "-" or a generator. */
#ifndef CLI_COMMANDS_MATRIX_SOURCE_H
#define CLI_COMMANDS_MATRIX_SOURCE_H

#include "matrix/matrix.h"
#include "terminal/terminal.h"

/* The arguments are those of ferry_read_matrix. */
ferry_status load_matrix(const char *source, const char *format, ferry_matrix_limit limit,
                         ferry_matrix *matrix, double **x);

/* The arguments are those of ferry_load_matrix_part. */
ferry_status load_matrix_part(const char *source, const char *format, ferry_matrix_limit limit,
                              ferry_matrix_part *part, double **x);

/* Without its folder and endings. */
short_text matrix_name(const char *source);

#endif
