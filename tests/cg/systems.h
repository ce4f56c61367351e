/* Matrices on the host, and conjugate gradients as a textbook has them. */
#ifndef TESTS_CG_SYSTEMS_H
#define TESTS_CG_SYSTEMS_H

#include <ferry/base.h>

typedef struct {
    int32_t rows;
    int64_t *offsets;
    int32_t *columns;
    double *values;
} test_matrix;

/* The Laplacian of a square grid, which is 0 outside. */
test_matrix grid_matrix(int32_t side);

/* Positive definite, with about 2 * `links` entries a row in no order, and a diagonal that varies
 * and comes in two parts. With `has_hub`, the middle row and column are full. */
test_matrix random_matrix(uint64_t seed, int32_t rows, int links, bool has_hub);

void free_test_matrix(test_matrix *a);

/* Numbers in [-1, 1) that floats hold exactly, for the caller to free. */
double *random_vector(uint64_t seed, ferry_index count);

void multiply_on_host(const test_matrix *a, const double *x, double *y);

/* |b - A x| / |b|. */
double residual_on_host(const test_matrix *a, const double *b, const double *x);

/* Starts from x = 0, and returns the iterations. */
ferry_index solve_on_host(const test_matrix *a, bool jacobi, const double *b, double *x,
                          double tolerance, ferry_index max_iterations);

#endif
