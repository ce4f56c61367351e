/* Inputs for `ferry cg` whose course is known without Ferry. */
#ifndef TESTS_CG_KNOWN_ANSWERS_H
#define TESTS_CG_KNOWN_ANSWERS_H

#include <stdbool.h>
#include <stdint.h>

#define REAL_GENERAL "%%MatrixMarket matrix coordinate real general\n"
#define REAL_SYMMETRIC "%%MatrixMarket matrix coordinate real symmetric\n"

#define GRID_MATRIX "gen:stencil7:12:spd"
enum { GRID_SIDE = 12, GRID_ROWS = GRID_SIDE * GRID_SIDE * GRID_SIDE };

typedef struct {
    int iterations;
    double residual;
} textbook_answer;

/* Solves that matrix by the textbook's iteration, with no matrix stored. */
textbook_answer solve_grid(double tolerance);

/* A file whose eigenvalues are 1, 3 and -1. */
const char *write_indefinite_matrix(void);

/* A chain of springs with free ends, which is singular, and the forces that balance to hold it in a
 * random shape. The matrix is in Rutherford-Boeing. */
enum { CHAIN_ROWS = 12 };
typedef struct {
    const char *matrix_path, *b_path, *shape_path;
    double stiffness[CHAIN_ROWS], b[CHAIN_ROWS], shape[CHAIN_ROWS];
} spring_chain;

spring_chain write_chain(uint64_t seed);

/* The file holds the shape, but for a shift and the tolerance. Gives its relative residual. */
double assert_chain_solved(const spring_chain *chain, const char *x_path, bool is_single,
                           double tolerance);

#endif
