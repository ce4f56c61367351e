/* The steps of conjugate gradients. Each is launched over the rows of the matrix. */
#ifndef KERNELS_H
#define KERNELS_H

#include <ferry/kernel.h>

/* x = 0 and r = p = b. */
FERRY_DECLARE_KERNEL(start, (FERRY_IN(double), b), (FERRY_OUT(double), x), (FERRY_OUT(double), r),
                     (FERRY_OUT(double), p), (FERRY_RESULT(double), r_dot_r));

/* q = A p. */
FERRY_DECLARE_KERNEL(multiply, (FERRY_IN(ferry_index), offsets), (FERRY_IN(int32_t), columns),
                     (FERRY_IN(double), values), (FERRY_IN(double), p), (FERRY_OUT(double), q),
                     (FERRY_RESULT(double), p_dot_q));

/* Moves x along p to the least error, and updates the residual r to match. */
FERRY_DECLARE_KERNEL(descend, (double, old_r_dot_r), (FERRY_IN(double), p_dot_q),
                     (FERRY_IN(double), p), (FERRY_IN(double), q), (FERRY_INOUT(double), x),
                     (FERRY_INOUT(double), r), (FERRY_RESULT(double), r_dot_r));

/* p = r + beta p. */
FERRY_DECLARE_KERNEL(turn, (double, beta), (FERRY_IN(double), r), (FERRY_INOUT(double), p));

#endif
