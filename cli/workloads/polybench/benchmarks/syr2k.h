/* C = alpha (A B' + B A') + beta C, over the whole of C. */
#include "workloads/polybench/blocks/plain_product.h"
#include "workloads/polybench/blocks/symmetric_product.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ;
    real alpha, beta, *A, *B, *C;
    real *one_term;
} syr2k_data;

UNTIMED cost syr2k_cost(const double *sizes)
{
    double ni = sizes[0], nj = sizes[1];
    return (cost){4 * ni * ni * nj, 2 * ni * (nj + ni)};
}

UNTIMED void syr2k_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    syr2k_data *d = data;
    fill_bilinear(d->A, d->NI, d->NJ, 0, 0, 0, d->NI);
    fill_bilinear(d->B, d->NI, d->NJ, 0, 0, 0, d->NI);
    fill_bilinear(d->C, d->NI, d->NI, 0, 0, 0, d->NI);
}

static void syr2k_reference(const void *data)
{
    const syr2k_data *d = data;
    ferry_index n = d->NJ;
    for (ferry_index i = 0; i < d->NI; i++) {
        for (ferry_index j = 0; j < d->NI; j++) {
            real sum = 0;
            for (ferry_index k = 0; k < n; k++)
                sum += d->A[i * n + k] * d->B[j * n + k] + d->B[i * n + k] * d->A[j * n + k];
            d->C[i * d->NI + j] = d->alpha * sum + d->beta * d->C[i * d->NI + j];
        }
    }
}

static ferry_status syr2k_naive(ferry_queue *queue, const void *data)
{
    const syr2k_data *d = data;
    FERRY_TRY(naive_row_products(queue, d->NI, d->NJ, d->alpha, d->A, d->B, d->beta, d->C));
    return naive_row_products(queue, d->NI, d->NJ, d->alpha, d->B, d->A, 1, d->C);
}

UNTIMED void syr2k_plan_tuned(workspace *space, void *data)
{
    syr2k_data *d = data;
    RESERVE(space, d->one_term, d->NI * d->NI);
}

/* B A' is the transpose of A B'. */
static ferry_status syr2k_tuned(ferry_queue *queue, const void *data)
{
    const syr2k_data *d = data;
    FERRY_TRY(real_gemm(queue, FERRY_NO_TRANSPOSE, FERRY_TRANSPOSE, d->NI, d->NI, d->NJ, d->alpha,
                        d->A, d->NJ, d->B, d->NJ, 0, d->one_term, d->NI));
    return mirror(queue, d->NI, true, d->one_term, d->beta, d->C);
}

UNTIMED ferry_status syr2k_check(const void *before, const void *after, double tolerance)
{
    const syr2k_data *d = before, *got = after;
    probed_matrix a = MATRIX(d->A, d->NI, d->NJ), b = MATRIX(d->B, d->NI, d->NJ);
    matrix_identity claim = {"C",
                             {{-1, {MATRIX(got->C, d->NI, d->NI)}},
                              {d->alpha, {a, transposed(b)}},
                              {d->alpha, {b, transposed(a)}},
                              {d->beta, {MATRIX(d->C, d->NI, d->NI)}}}};
    return probe_identity(&claim, tolerance);
}

#define DATA syr2k_data
const benchmark TYPED(syr2k) = {
    IDENTITY("syr2k"),
    .sizes = {SIZE(NI, MATRIX_SIZES, DOUBLING(256)), SIZE(NJ, MATRIX_SIZES, DOUBLING(256))},
    .blocks = {SCALAR(alpha, 1.5, 32412), SCALAR(beta, 1.25, 2123), ARRAY(A, INPUT, "NI NJ"),
               ARRAY(B, INPUT, "NI NJ"), ARRAY(C, UPDATED, "NI NI")},
    .quick = {"random probes", syr2k_check},
    .cost = syr2k_cost,
    .avoidable_flops = 0.5, /* its product is symmetric */
    .stock = syr2k_stock,
    .reference = syr2k_reference,
    .naive = {.launch = syr2k_naive},
    .tuned = {.launch = syr2k_tuned, .plan = syr2k_plan_tuned},
};
#undef DATA
#endif
