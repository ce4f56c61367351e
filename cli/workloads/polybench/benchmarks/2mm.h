/* D = (alpha A B) C + beta D. */
#include "workloads/polybench/blocks/plain_product.h"
#include "workloads/polybench/blocks/product.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ, NK, NL;
    real alpha, beta, *A, *B, *C, *D, *AB;
} two_mm_data;

UNTIMED cost two_mm_cost(const double *sizes)
{
    double ni = sizes[0], nj = sizes[1], nk = sizes[2], nl = sizes[3];
    return (cost){2 * ni * nj * (nk + nl), ni * nk + nk * nj + nj * nl + 2 * ni * nl};
}

UNTIMED void two_mm_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    two_mm_data *d = data;
    fill_bilinear(d->A, d->NI, d->NK, 0, 0, 0, d->NI);
    fill_bilinear(d->B, d->NK, d->NJ, 0, 1, 0, d->NJ);
    fill_bilinear(d->C, d->NJ, d->NL, 0, 3, 0, d->NL);
    fill_bilinear(d->D, d->NI, d->NL, 0, 2, 0, d->NK);
}

static void two_mm_reference(const void *data)
{
    const two_mm_data *d = data;
    serial_product(d->NI, d->NJ, d->NK, d->alpha, d->A, d->B, 0, d->AB);
    serial_product(d->NI, d->NL, d->NJ, 1, d->AB, d->C, d->beta, d->D);
}

static ferry_status two_mm_naive(ferry_queue *queue, const void *data)
{
    const two_mm_data *d = data;
    FERRY_TRY(naive_product(queue, d->NI, d->NJ, d->NK, d->alpha, d->A, d->B, 0, d->AB));
    return naive_product(queue, d->NI, d->NL, d->NJ, 1, d->AB, d->C, d->beta, d->D);
}

static ferry_status two_mm_tuned(ferry_queue *queue, const void *data)
{
    const two_mm_data *d = data;
    FERRY_TRY(product(queue, d->NI, d->NJ, d->NK, d->alpha, d->A, d->B, 0, d->AB));
    return product(queue, d->NI, d->NL, d->NJ, 1, d->AB, d->C, d->beta, d->D);
}

UNTIMED ferry_status two_mm_check(const void *before, const void *after, double tolerance)
{
    const two_mm_data *d = before, *got = after;
    probed_matrix a = MATRIX(d->A, d->NI, d->NK), b = MATRIX(d->B, d->NK, d->NJ);
    matrix_identity claim = {"D",
                             {{-1, {MATRIX(got->D, d->NI, d->NL)}},
                              {d->alpha, {a, b, MATRIX(d->C, d->NJ, d->NL)}},
                              {d->beta, {MATRIX(d->D, d->NI, d->NL)}}}};
    return probe_identity(&claim, tolerance);
}

#define DATA two_mm_data
const benchmark TYPED(2mm) = {
    IDENTITY("2mm"),
    .sizes = {SIZE(NI, MATRIX_SIZES, DOUBLING(256)), SIZE(NJ, MATRIX_SIZES, DOUBLING(256)),
              SIZE(NK, MATRIX_SIZES, DOUBLING(256)), SIZE(NL, MATRIX_SIZES, DOUBLING(256))},
    .blocks = {SCALAR(alpha, 1.5, 32412), SCALAR(beta, 1.25, 2123), ARRAY(A, INPUT, "NI NK"),
               ARRAY(B, INPUT, "NK NJ"), ARRAY(C, INPUT, "NJ NL"), ARRAY(D, UPDATED, "NI NL"),
               ARRAY(AB, WORK, "NI NJ")},
    .quick = {"random probes", two_mm_check},
    .cost = two_mm_cost,
    .stock = two_mm_stock,
    .reference = two_mm_reference,
    .naive = {.launch = two_mm_naive},
    .tuned = {.launch = two_mm_tuned},
};
#undef DATA
#endif
