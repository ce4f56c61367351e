/* C = alpha A B + beta C. */
#include "workloads/polybench/blocks/plain_product.h"
#include "workloads/polybench/blocks/product.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ, NK;
    real alpha, beta, *A, *B, *C;
} gemm_data;

UNTIMED cost gemm_cost(const double *sizes)
{
    double ni = sizes[0], nj = sizes[1], nk = sizes[2];
    return (cost){2 * ni * nj * nk, ni * nk + nk * nj + 2 * ni * nj};
}

UNTIMED void gemm_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    gemm_data *d = data;
    fill_bilinear(d->A, d->NI, d->NK, 0, 0, 0, d->NI);
    fill_bilinear(d->B, d->NK, d->NJ, 0, 0, 0, d->NI);
    fill_bilinear(d->C, d->NI, d->NJ, 0, 0, 0, d->NI);
}

static void gemm_reference(const void *data)
{
    const gemm_data *d = data;
    serial_product(d->NI, d->NJ, d->NK, d->alpha, d->A, d->B, d->beta, d->C);
}

static ferry_status gemm_naive(ferry_queue *queue, const void *data)
{
    const gemm_data *d = data;
    return naive_product(queue, d->NI, d->NJ, d->NK, d->alpha, d->A, d->B, d->beta, d->C);
}

static ferry_status gemm_tuned(ferry_queue *queue, const void *data)
{
    const gemm_data *d = data;
    return product(queue, d->NI, d->NJ, d->NK, d->alpha, d->A, d->B, d->beta, d->C);
}

UNTIMED ferry_status gemm_check(const void *before, const void *after, double tolerance)
{
    const gemm_data *d = before, *got = after;
    matrix_identity claim = {"C",
                             {{-1, {MATRIX(got->C, d->NI, d->NJ)}},
                              {d->alpha, {MATRIX(d->A, d->NI, d->NK), MATRIX(d->B, d->NK, d->NJ)}},
                              {d->beta, {MATRIX(d->C, d->NI, d->NJ)}}}};
    return probe_identity(&claim, tolerance);
}

#define DATA gemm_data
const benchmark TYPED(gemm) = {
    IDENTITY("gemm"),
    .sizes = {SIZE(NI, MATRIX_SIZES, DOUBLING(128)), SIZE(NJ, MATRIX_SIZES, DOUBLING(128)),
              SIZE(NK, MATRIX_SIZES, DOUBLING(128))},
    .blocks = {SCALAR(alpha, 1.5, 32412), SCALAR(beta, 1.25, 2123), ARRAY(A, INPUT, "NI NK"),
               ARRAY(B, INPUT, "NK NJ"), ARRAY(C, UPDATED, "NI NJ")},
    .quick = {"random probes", gemm_check},
    .cost = gemm_cost,
    .stock = gemm_stock,
    .reference = gemm_reference,
    .naive = {.launch = gemm_naive},
    .tuned = {.launch = gemm_tuned},
};
#undef DATA
#endif
