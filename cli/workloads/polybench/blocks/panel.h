/* One step of a blocked factorisation without pivoting: a square corner on the diagonal, the rows
 * to its right and the columns below it.
 *
 * Every team of the step factorises the corner for itself, which saves a launch. So none may store
 * it. No later step reads it either, and a last launch finishes all the corners at once. */
#ifndef POLYBENCH_PANEL_H
#define POLYBENCH_PANEL_H

#include "workloads/indices.h"
#include "workloads/polybench/typed.h"

/* SYMMETRIC makes U the transpose of L, and uses only the upper triangle of the input. */
enum { UNIT_UPPER, UNIT_LOWER, SYMMETRIC };

typedef struct {
    ferry_index n, first;
    int32_t form, finishes_corners;
} panel;

/* The input is in `upper`, which gets U and the pivots. L goes below the diagonal of `lower`. Both
 * are n x n, and they are the same array unless the form is SYMMETRIC. */
#define PANEL_PARAMETERS (panel, p), (FERRY_INOUT(real), upper), (FERRY_OUT(real), lower)

/* The factors on a pivot's row and column. Their product is its reciprocal. */
typedef struct {
    real row, column;
} pivot_scales;

FERRY_FORCE_INLINE pivot_scales scales_of(int form, real pivot)
{
    real reciprocal = 1 / pivot;
    pivot_scales scales = {form == UNIT_UPPER ? reciprocal : 1,
                           form == UNIT_LOWER ? reciprocal : 1};
    if (form == SYMMETRIC)
        scales.row = scales.column = (real)sqrt((double)pivot) * reciprocal;
    return scales;
}

#endif
