/* Inputs for `ferry cg` whose course is known without Ferry. */
#ifndef TESTS_CG_KNOWN_ANSWERS_H
#define TESTS_CG_KNOWN_ANSWERS_H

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

#endif
