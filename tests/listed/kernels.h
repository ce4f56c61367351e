#ifndef LISTED_KERNELS_H
#define LISTED_KERNELS_H

#include <ferry/kernel.h>

/* y[i] is x[i] + 100 * rows + n. `is_constant` is whether both were integer constant expressions.
 * The lists are 1, 2 and 3, -1. */
FERRY_DECLARE_KERNEL(add_both, (int, rows), (FERRY_IN(int), x), (int, n), (FERRY_OUT(int), y),
                     (FERRY_OUT(int), is_constant));

/* Adds 100 * i + j + n to y[i * width + j]. The list of `n` is 3 and 5. */
FERRY_DECLARE_KERNEL(number_rows, (int, n), (int, width), (FERRY_INOUT(int), y));

/* y[i] is i + 3 * n. It compiles only with a constant, which is 4 or 8. */
FERRY_DECLARE_KERNEL(need_constant, (int, n), (FERRY_OUT(int), y));

#endif
