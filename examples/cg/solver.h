/* Conjugate gradients on a device, for a caller whose data is on the host. */
#ifndef SOLVER_H
#define SOLVER_H

#include "matrix.h"

/* Solves A x = b for a symmetric positive definite A. It stops once the residual is within
 * `tolerance` of b in length, or after twice as many iterations as there are rows. */
ferry_status solve(ferry_queue *queue, const matrix *a, const double *b, double tolerance,
                   double *x, ferry_index *iterations);

#endif
