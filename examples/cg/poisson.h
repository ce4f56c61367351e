/* The five-point Laplacian on a square of side x side points, with zeros around it. */
#ifndef POISSON_H
#define POISSON_H

#include "matrix.h"

enum { MAX_ROW_LENGTH = 5 };

/* Fills in a host matrix that has side * side rows, and room for MAX_ROW_LENGTH entries in each. */
void assemble_poisson(int side, matrix *a);

/* b = A x, straight from the stencil. */
void apply_poisson(int side, const double *x, double *b);

#endif
