/* Legal kernels that an optimiser gets wrong if it is promised too much. */
#ifndef CONFORMANCE_ALIASING_H
#define CONFORMANCE_ALIASING_H

#include <ferry/view.h>

typedef FERRY_VIEW(double, 1) line;

/* Iteration i touches elements 2i and 2i + 1 alone. */
FERRY_DECLARE_KERNEL(update_pairs, (FERRY_INOUT(double), a), (FERRY_INOUT(double), b));
FERRY_DECLARE_KERNEL(update_and_count_pairs, (FERRY_INOUT(double), a), (FERRY_INOUT(double), b),
                     (FERRY_RESULT(double), count));
FERRY_DECLARE_KERNEL(update_along_axis, (int, axis), (FERRY_INOUT(double), pairs));
FERRY_DECLARE_KERNEL(copy_along_axis, (int, axis), (FERRY_INOUT(double), pairs));

/* Each sets y to x times axis + 1, through a local array. */
FERRY_DECLARE_KERNEL(pick_multiple, (int, axis), (FERRY_IN(double), x), (FERRY_OUT(double), y));
FERRY_DECLARE_KERNEL(pick_multiple_in_a_team, (int, axis), (ferry_index, n), (FERRY_IN(double), x),
                     (FERRY_OUT(double), y));

/* Each reads x again after it has stored to y. */
FERRY_DECLARE_KERNEL(read_after_store, (FERRY_IN(double), x), (FERRY_OUT(double), y));
FERRY_DECLARE_KERNEL(read_after_store_to_view, (FERRY_IN(double), x), (FERRY_VIEW_ARG(line), y));
FERRY_DECLARE_KERNEL(read_after_barrier, (ferry_index, n), (FERRY_IN(double), x),
                     (FERRY_OUT(double), y), (FERRY_OUT(double), reversed));

/* Adds 1 to z, stores that to y[2i + axis], and then sets z to y[2i] where x is positive and to x's
 * neighbour elsewhere. */
FERRY_DECLARE_KERNEL(choose_input_or_output, (int, axis), (FERRY_IN(double), x),
                     (FERRY_INOUT(double), y), (FERRY_INOUT(double), z));

/* Counts the keys, and sets the second half of x to twice the first. */
FERRY_DECLARE_KERNEL(count_and_double, (ferry_index, n), (FERRY_IN(int32_t), keys),
                     (FERRY_INOUT(double), x), (FERRY_ARRAY_RESULT(int64_t), counts));

#endif
