/* What correlation and covariance share. `data` is n x m, with a variable in each column. */
#ifndef POLYBENCH_PLAIN_MOMENTS_H
#define POLYBENCH_PLAIN_MOMENTS_H

#include "workloads/polybench/blocks/plain_product.h"

FERRY_KERNEL(TYPED(centre_columns), (ferry_index, n), (ferry_index, m), (real, count),
             (FERRY_INOUT(real), data))
{
    FERRY_FOR(j) {
        real sum = 0;
        for (ferry_index i = 0; i < n; i++)
            sum += data[i * m + j];
        for (ferry_index i = 0; i < n; i++)
            data[i * m + j] -= sum / count;
    }
}

#if FERRY_HOST_CODE
static ferry_status naive_column_products(ferry_queue *queue, ferry_index n, ferry_index m,
                                          const real *data, real *products)
{
    return TYPED(plain_product)(queue, ferry_range(m, m), m, n, 1, data, 1, m, data, m, 1, 0,
                                products);
}

__attribute__((noinline)) static void serial_centre(ferry_index n, ferry_index m, real count,
                                                    real *data, real *restrict mean)
{
    memset(mean, 0, bytes_of(m));
    for (ferry_index i = 0; i < n; i++)
        for (ferry_index j = 0; j < m; j++)
            mean[j] += data[i * m + j];
    for (ferry_index j = 0; j < m; j++)
        mean[j] /= count;
    for (ferry_index i = 0; i < n; i++)
        for (ferry_index j = 0; j < m; j++)
            data[i * m + j] -= mean[j];
}

__attribute__((noinline)) static void
serial_column_products(ferry_index n, ferry_index m, const real *data, real *restrict products)
{
    memset(products, 0, bytes_of(m * m));
    for (ferry_index i = 0; i < m; i++) {
        for (ferry_index k = 0; k < n; k++)
            for (ferry_index j = i; j < m; j++)
                products[i * m + j] += data[k * m + i] * data[k * m + j];
        for (ferry_index j = i + 1; j < m; j++)
            products[j * m + i] = products[i * m + j];
    }
}

/* For checks: the centred data in doubles, and after it a row of each column's sum of squares. */
UNTIMED ferry_status centred_copy(ferry_index n, ferry_index m, double count, const real *data,
                                  double **copy)
{
    FERRY_TRY(allocate_zeros(copy, (n + 2) * m, sizeof **copy));
    double *z = *copy, *squares = z + n * m, *sums = squares + m;
    for (ferry_index i = 0; i < n; i++)
        for (ferry_index j = 0; j < m; j++)
            sums[j] += data[i * m + j];
    for (ferry_index i = 0; i < n; i++) {
        for (ferry_index j = 0; j < m; j++) {
            z[i * m + j] = data[i * m + j] - sums[j] / count;
            squares[j] += z[i * m + j] * z[i * m + j];
        }
    }
    return FERRY_OK;
}

/* The GPU tree's stock count of observations. */
static const double gpu_tree_count = 3214212.01;
#endif

#endif
