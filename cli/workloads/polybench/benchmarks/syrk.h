/* C = alpha A A' + beta C, over the whole of C. */
#include "workloads/polybench/blocks/plain_product.h"
#include "workloads/polybench/blocks/serial_rows.h"
#include "workloads/polybench/blocks/symmetric_product.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ;
    real alpha, beta, *A, *C;
    real *lower;
} syrk_data;

UNTIMED cost syrk_cost(const double *sizes)
{
    double ni = sizes[0], nj = sizes[1];
    return (cost){2 * ni * ni * nj, ni * nj + 2 * ni * ni};
}

UNTIMED void syrk_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    syrk_data *d = data;
    fill_bilinear(d->A, d->NI, d->NJ, 0, 0, 0, d->NI);
    fill_bilinear(d->C, d->NI, d->NI, 0, 0, 0, d->NI);
}

static void syrk_reference(const void *data)
{
    const syrk_data *d = data;
    for (ferry_index i = 0; i < d->NI; i++) {
        for (ferry_index j = 0; j < d->NI; j++) {
            real sum = serial_dot(d->NJ, d->A + i * d->NJ, d->A + j * d->NJ);
            d->C[i * d->NI + j] = d->alpha * sum + d->beta * d->C[i * d->NI + j];
        }
    }
}

static ferry_status syrk_naive(ferry_queue *queue, const void *data)
{
    const syrk_data *d = data;
    return naive_row_products(queue, d->NI, d->NJ, d->alpha, d->A, d->A, d->beta, d->C);
}

UNTIMED void syrk_plan_tuned(workspace *space, void *data)
{
    syrk_data *d = data;
    RESERVE(space, d->lower, d->NI * d->NI);
}

static ferry_status syrk_tuned(ferry_queue *queue, const void *data)
{
    const syrk_data *d = data;
    return gram_product(queue, FERRY_NO_TRANSPOSE, d->NI, d->NJ, d->alpha, d->A, d->lower, d->beta,
                        d->C);
}

UNTIMED ferry_status syrk_check(const void *before, const void *after, double tolerance)
{
    const syrk_data *d = before, *got = after;
    probed_matrix a = MATRIX(d->A, d->NI, d->NJ);
    matrix_identity claim = {"C",
                             {{-1, {MATRIX(got->C, d->NI, d->NI)}},
                              {d->alpha, {a, transposed(a)}},
                              {d->beta, {MATRIX(d->C, d->NI, d->NI)}}}};
    return probe_identity(&claim, tolerance);
}

#define DATA syrk_data
const benchmark TYPED(syrk) = {
    IDENTITY("syrk"),
    .sizes = {SIZE(NI, MATRIX_SIZES, DOUBLING(256)), SIZE(NJ, MATRIX_SIZES, DOUBLING(256))},
    .blocks = {SCALAR(alpha, 1.5, 32412), SCALAR(beta, 1.25, 2123), ARRAY(A, INPUT, "NI NJ"),
               ARRAY(C, UPDATED, "NI NI")},
    .quick = {"random probes", syrk_check},
    .cost = syrk_cost,
    .avoidable_flops = 0.5, /* its product is symmetric */
    .stock = syrk_stock,
    .reference = syrk_reference,
    .naive = {.launch = syrk_naive},
    .tuned = {.launch = syrk_tuned, .plan = syrk_plan_tuned},
};
#undef DATA
#endif
