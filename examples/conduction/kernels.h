/* A field is a square of cells with a ghost cell on each side, and `width` cells in a row. A step
 * solves A u = the old u, where A u is u plus the heat that leaves each cell during the step.
 *
 * Scalars pass from kernel to kernel in device memory, so an iteration never waits for the host. */
#ifndef KERNELS_H
#define KERNELS_H

#include <ferry/kernel.h>

/* Launch it over one side. Each ghost cell mirrors its neighbour, so no heat crosses the walls. */
FERRY_DECLARE_KERNEL(reflect, (ferry_index, width), (FERRY_INOUT(double), field));

/* `north` and `west` are the conductances of two of each cell's faces, times `rate`. The other two
 * faces are its neighbours', so launch it over all but the first row and column. */
FERRY_DECLARE_KERNEL(set_faces, (ferry_index, width), (double, rate),
                     (FERRY_IN(double), conductivity), (FERRY_OUT(double), north),
                     (FERRY_OUT(double), west));

/* Launch these two over the inner cells. This sets r = p = u - A u, since the old temperatures are
 * the first guess at the new. */
FERRY_DECLARE_KERNEL(start, (ferry_index, width), (FERRY_IN(double), north),
                     (FERRY_IN(double), west), (FERRY_IN(double), u), (FERRY_OUT(double), r),
                     (FERRY_OUT(double), p), (FERRY_RESULT(double), r_dot_r));

/* q = A p. */
FERRY_DECLARE_KERNEL(multiply, (ferry_index, width), (FERRY_IN(double), north),
                     (FERRY_IN(double), west), (FERRY_IN(double), p), (FERRY_OUT(double), q),
                     (FERRY_RESULT(double), p_dot_q));

/* Launch these two over whole fields, as vectors. The ghost cells of r and q stay 0. */
FERRY_DECLARE_KERNEL(descend, (FERRY_IN(double), old_r_dot_r), (FERRY_IN(double), p_dot_q),
                     (FERRY_IN(double), p), (FERRY_IN(double), q), (FERRY_INOUT(double), u),
                     (FERRY_INOUT(double), r), (FERRY_RESULT(double), r_dot_r));

FERRY_DECLARE_KERNEL(turn, (FERRY_IN(double), old_r_dot_r), (FERRY_IN(double), r_dot_r),
                     (FERRY_IN(double), r), (FERRY_INOUT(double), p));

#endif
