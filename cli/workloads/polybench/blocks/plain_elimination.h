/* Gaussian elimination and substitution on an n x n matrix, one pivot to a launch. */
#ifndef POLYBENCH_PLAIN_ELIMINATION_H
#define POLYBENCH_PLAIN_ELIMINATION_H

#include "workloads/polybench/blocks/serial_rows.h"

FERRY_KERNEL(TYPED(divide_by_pivot), (ferry_index, stride), (FERRY_INOUT(real), pivot))
{
    FERRY_FOR(i)
        pivot[i * stride] /= pivot[0];
}

FERRY_KERNEL(TYPED(eliminate), (ferry_index, n), (ferry_index, k), (FERRY_INOUT(real), a))
{
    FERRY_FOR(i, j)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
}

/* Finds x[k], and takes its share off the rest of the right-hand side. */
FERRY_KERNEL(TYPED(substitute), (ferry_index, n), (ferry_index, k), (int, has_unit_diagonal),
             (FERRY_IN(real), a), (FERRY_INOUT(real), rest), (FERRY_OUT(real), x))
{
    FERRY_FOR(i) {
        real found = has_unit_diagonal ? rest[k] : rest[k] / a[k * n + k];
        if (i == k)
            x[k] = found;
        else
            rest[i] -= a[i * n + k] * found;
    }
}

#if FERRY_HOST_CODE
/* A stride of 1 gives U the unit diagonal, and one of n gives it to L. */
static ferry_status naive_factorise(ferry_queue *queue, ferry_index n, ferry_index stride, real *a)
{
    for (ferry_index k = 0; k < n - 1; k++) {
        FERRY_TRY(TYPED(divide_by_pivot)(queue, ferry_bounds(1, n - k), stride, a + k * n + k));
        FERRY_TRY(TYPED(eliminate)(queue, ferry_bounds(k + 1, n, k + 1, n), n, k, a));
    }
    return FERRY_OK;
}

static void serial_factorise(ferry_index n, ferry_index stride, real *a)
{
    for (ferry_index k = 0; k < n - 1; k++) {
        real *pivot = a + k * n + k;
        for (ferry_index i = 1; i < n - k; i++)
            pivot[i * stride] /= *pivot;
        for (ferry_index i = 1; i < n - k; i++)
            serial_axpy(n - k - 1, -pivot[i * n], pivot + 1, pivot + i * n + 1);
    }
}

/* For checks: the balance of right = row . x. */
UNTIMED balance row_residual(ferry_index count, const real *row, const real *x, double right)
{
    balance b = {0, 0};
    add_term(&b, -right);
    for (ferry_index k = 0; k < count; k++)
        add_term(&b, (double)row[k] * x[k]);
    return b;
}
#endif

#endif
