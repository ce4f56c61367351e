/* One y = alpha A x + beta y in host memory, with the serial loop's answer. */
#ifndef CLI_SPMV_PROBLEM_H
#define CLI_SPMV_PROBLEM_H

#include "matrix/matrix.h"
#include "target.h"
#include "terminal.h"

typedef struct {
    double alpha, beta;
    const char *x_path, *y_path; /* NULL for the defaults */
    bool random_x;
} spmv_inputs;

typedef struct {
    short_text name;
    ferry_matrix matrix;
    double alpha, beta;
    double *x, *y;
    double *expected, *tolerance; /* by row */
} spmv_problem;

/* `source` is a file, "-" or a generator. Call spmv_free_problem() even after a failure. */
ferry_status spmv_load_problem(const char *source, const spmv_inputs *inputs, size_t memory_limit,
                               spmv_problem *problem);
void spmv_free_problem(spmv_problem *problem);

/* Whether a name looks like a matrix. */
bool spmv_is_source(const char *name);

size_t spmv_problem_bytes(const spmv_problem *problem);

/* Compares a device's y with the serial loop's. */
ferry_status spmv_check_rows(const spmv_problem *problem, const double *got);

#endif
