/* Checks on the host, which share no code with the solver. All ranks make them. */
#ifndef CLI_CG_RESIDUAL_H
#define CLI_CG_RESIDUAL_H

#include "system.h"

typedef struct {
    double relative; /* |b - A x| / |b| */
    double rounding; /* by how much another order of summing could change that */
} cg_residual;

/* `x` is the rank's part, on the queue's device and in the solver's type. A and b count as they
 * were read, not as rounded to that type. */
ferry_status cg_find_residual(const cg_system *system, ferry_queue *queue, const void *x,
                              cg_residual *residual);

/* False if the matrix is symmetric to rounding, or is not finite. */
bool cg_is_asymmetric(const cg_system *system);

#endif
