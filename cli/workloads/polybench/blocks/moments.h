/* What the tuned correlation and covariance share. `data` is n x m, with a variable in each
 * column. */
#ifndef POLYBENCH_MOMENTS_H
#define POLYBENCH_MOMENTS_H

#include "workloads/polybench/blocks/column_sums.h"
#include "workloads/polybench/blocks/symmetric_product.h"

FERRY_KERNEL(TYPED(subtract_means), (ferry_index, m), (FERRY_IN(real), mean),
             (FERRY_INOUT(real), data))
{
    FERRY_FOR(i, j)
        data[i * m + j] -= mean[j];
}

#if FERRY_HOST_CODE
static ferry_status centre(ferry_queue *queue, ferry_index n, ferry_index m, real count, real *data,
                           real *mean)
{
    FERRY_TRY(sum_columns(queue, OF_ELEMENTS, n, m, 1 / count, data, 0, mean));
    return TYPED(subtract_means)(queue, ferry_range(n, m), m, mean, data);
}

static ferry_status column_products(ferry_queue *queue, ferry_index n, ferry_index m,
                                    const real *data, real *products)
{
    return gram_product(queue, FERRY_TRANSPOSE, m, n, 1, data, products, 0, products);
}
#endif

#endif
