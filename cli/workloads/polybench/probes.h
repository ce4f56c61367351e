/* The parts of quick checks. All work in doubles, on every thread of the host. */
#ifndef POLYBENCH_PROBES_H
#define POLYBENCH_PROBES_H

#include <ferry/status.h>
#include <ferry/type.h>

static inline double value_at(ferry_type type, const void *values, ferry_index index)
{
    if (type == FERRY_F32)
        return ((const float *)values)[index];
    return type == FERRY_F64 ? ((const double *)values)[index] : ((const int32_t *)values)[index];
}

/* Host memory read as a matrix, with zeros except where lowest <= column - row <= highest. */
typedef struct {
    ferry_type type;
    const void *values;
    ferry_index rows, cols, row_stride, col_stride, lowest, highest;
    const double *diagonal; /* is added, unless NULL */
    bool adds_identity;
} probed_matrix;

probed_matrix dense_matrix(ferry_type type, const void *values, ferry_index rows, ferry_index cols);
probed_matrix transposed(probed_matrix m);
probed_matrix on_and_below(probed_matrix m, ferry_index diagonal);
probed_matrix on_and_above(probed_matrix m, ferry_index diagonal);
probed_matrix plus_identity(probed_matrix m);
probed_matrix plus_diagonal(probed_matrix m, const double *diagonal);
probed_matrix zero_matrix(ferry_index order);

enum { MAX_FACTORS = 4, MAX_TERMS = 4 };

typedef struct {
    double scale;
    probed_matrix factors[MAX_FACTORS];
} probed_term;

/* A claim that the terms add up to the zero matrix. */
typedef struct {
    const char *text;
    probed_term terms[MAX_TERMS];
} matrix_identity;

/* Multiplies both sides by random vectors, in which every element of every factor takes part. */
ferry_status probe_identity(const matrix_identity *claim, double tolerance);

/* Terms that should cancel. The root of their squares is the scale of their rounding errors. */
typedef struct {
    double sum, squares;
} balance;

static inline void add_term(balance *b, double term)
{
    b->sum += term;
    b->squares += term * term;
}

/* Tries the equation of at least 64 elements in each row of an array, or of all. */
typedef balance element_equation(const void *before, const void *after, ferry_index i,
                                 ferry_index j);
ferry_status sample_equations(const char *array, ferry_index rows, ferry_index cols,
                              element_equation *equation, const void *before, const void *after,
                              double tolerance);

/* Runs parts 0 to `count` of a check, and gives the first failure. */
typedef ferry_status check_part(const void *before, const void *after, double tolerance,
                                ferry_index part);
ferry_status check_parts(ferry_index count, check_part *part, const void *before, const void *after,
                         double tolerance);

/* A number below `limit` that depends only on `key`. */
ferry_index sample_below(ferry_index limit, ferry_index key);

ferry_status expect_near(const char *array, ferry_index i, ferry_index j, double got,
                         double expected, double allowed);

/* Zeroed host memory, for free(). */
ferry_status allocate_zeros(void *pointer_address, ferry_index count, size_t element_bytes);

#endif
