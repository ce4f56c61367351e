/* Products of dense matrices, and how to cut a triangle into products. */
#ifndef POLYBENCH_PRODUCT_H
#define POLYBENCH_PRODUCT_H

#include "workloads/indices.h"
#include "workloads/polybench/blocks/real_gemm.h"

#if FERRY_HOST_CODE
/* C = alpha A B + beta C for dense matrices, with C m x n and k terms in each sum. */
static ferry_status product(ferry_queue *queue, ferry_index m, ferry_index n, ferry_index k,
                            real alpha, const real *a, const real *b, real beta, real *c)
{
    return real_gemm(queue, FERRY_NO_TRANSPOSE, FERRY_NO_TRANSPOSE, m, n, k, alpha, a, k, b, n,
                     beta, c, n);
}

FERRY_TUNABLE(triangle_bands, 1, 2, 3, 4, 8, 16);

/* Narrow bands waste less beyond the diagonal, but each product must still fill the device. */
static ferry_index band_width(ferry_queue *queue, ferry_index n)
{
    bool is_cpu = ferry_queue_device(queue)->device_class == FERRY_CPU;
    ferry_index most = is_cpu ? n / 96 : (n + 2200) / 2048, grain = n < 1024 ? 16 : 128;
    int usual = most >= 8 ? 8 : (int)greater(1, lesser(most, 4));
    int bands = ferry_tuned(queue, TUNED_AS("triangular product"), &triangle_bands, n * n, usual);
    return divide_up(n, bands * grain) * grain;
}
#endif

#endif
