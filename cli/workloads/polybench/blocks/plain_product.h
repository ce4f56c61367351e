/* The matrix product as a user would write it first: C = alpha A B + beta C, with C m x n and
 * k terms in each sum. With beta = 0, C is not read. */
#ifndef POLYBENCH_PLAIN_PRODUCT_H
#define POLYBENCH_PLAIN_PRODUCT_H

#include "workloads/polybench/typed.h"

FERRY_KERNEL(TYPED(plain_product), (ferry_index, n), (ferry_index, terms), (real, alpha),
             (FERRY_IN(real), a), (ferry_index, a_row), (ferry_index, a_col), (FERRY_IN(real), b),
             (ferry_index, b_row), (ferry_index, b_col), (real, beta), (FERRY_INOUT(real), c))
{
    FERRY_FOR(i, j) {
        real sum = 0;
        for (ferry_index k = 0; k < terms; k++)
            sum += a[i * a_row + k * a_col] * b[k * b_row + j * b_col];
        c[i * n + j] = beta == 0 ? alpha * sum : alpha * sum + beta * c[i * n + j];
    }
}

#if FERRY_HOST_CODE
static ferry_status naive_product(ferry_queue *queue, ferry_index m, ferry_index n, ferry_index k,
                                  real alpha, const real *a, const real *b, real beta, real *c)
{
    return TYPED(plain_product)(queue, ferry_range(m, n), n, k, alpha, a, k, 1, b, n, 1, beta, c);
}

/* With B transposed, and m = n. */
static ferry_status naive_row_products(ferry_queue *queue, ferry_index n, ferry_index k, real alpha,
                                       const real *a, const real *b, real beta, real *c)
{
    return TYPED(plain_product)(queue, ferry_range(n, n), n, k, alpha, a, k, 1, b, 1, k, beta, c);
}

__attribute__((noinline)) static void serial_product(ferry_index m, ferry_index n,
                                                     ferry_index terms, real alpha, const real *a,
                                                     const real *b, real beta, real *restrict c)
{
    for (ferry_index i = 0; i < m; i++) {
        for (ferry_index j = 0; j < n; j++)
            c[i * n + j] = beta == 0 ? 0 : beta * c[i * n + j];
        for (ferry_index k = 0; k < terms; k++)
            for (ferry_index j = 0; j < n; j++)
                c[i * n + j] += alpha * a[i * terms + k] * b[k * n + j];
    }
}
#endif

#endif
