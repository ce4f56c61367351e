/* The product of a matrix and a vector as a user would write it first: y = alpha A x + beta y, or
 * the same with A transposed. A is rows x cols. With beta = 0, y is not read. */
#ifndef POLYBENCH_PLAIN_MATVEC_H
#define POLYBENCH_PLAIN_MATVEC_H

#include "workloads/polybench/typed.h"

FERRY_KERNEL(TYPED(plain_matvec), (ferry_index, terms), (real, alpha), (FERRY_IN(real), a),
             (ferry_index, a_row), (ferry_index, a_col), (FERRY_IN(real), x), (real, beta),
             (FERRY_INOUT(real), y))
{
    FERRY_FOR(i) {
        real sum = 0;
        for (ferry_index j = 0; j < terms; j++)
            sum += a[i * a_row + j * a_col] * x[j];
        y[i] = beta == 0 ? alpha * sum : alpha * sum + beta * y[i];
    }
}

#if FERRY_HOST_CODE
static ferry_status naive_matvec(ferry_queue *queue, ferry_index rows, ferry_index cols, real alpha,
                                 const real *a, const real *x, real beta, real *y)
{
    return TYPED(plain_matvec)(queue, ferry_range(rows), cols, alpha, a, cols, 1, x, beta, y);
}

static ferry_status naive_transposed_matvec(ferry_queue *queue, ferry_index rows, ferry_index cols,
                                            real alpha, const real *a, const real *x, real beta,
                                            real *y)
{
    return TYPED(plain_matvec)(queue, ferry_range(cols), rows, alpha, a, 1, cols, x, beta, y);
}

static const double stock_pi = 3.14159265358979323846;
#endif

#endif
