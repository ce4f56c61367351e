/* G = (A B)(C D). */
#include "workloads/polybench/blocks/plain_product.h"
#include "workloads/polybench/blocks/product.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ, NK, NL, NM;
    real *A, *B, *C, *D, *G, *AB, *CD;
} three_mm_data;

UNTIMED cost three_mm_cost(const double *sizes)
{
    double ni = sizes[0], nj = sizes[1], nk = sizes[2], nl = sizes[3], nm = sizes[4];
    return (cost){2 * nj * (ni * nk + nl * nm + ni * nl),
                  ni * nk + nk * nj + nj * nm + nm * nl + ni * nl};
}

UNTIMED void three_mm_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    three_mm_data *d = data;
    fill_bilinear(d->A, d->NI, d->NK, 0, 0, 0, d->NI);
    fill_bilinear(d->B, d->NK, d->NJ, 0, 1, 0, d->NJ);
    fill_bilinear(d->C, d->NJ, d->NM, 0, 3, 0, d->NL);
    fill_bilinear(d->D, d->NM, d->NL, 0, 2, 0, d->NK);
}

static void three_mm_reference(const void *data)
{
    const three_mm_data *d = data;
    serial_product(d->NI, d->NJ, d->NK, 1, d->A, d->B, 0, d->AB);
    serial_product(d->NJ, d->NL, d->NM, 1, d->C, d->D, 0, d->CD);
    serial_product(d->NI, d->NL, d->NJ, 1, d->AB, d->CD, 0, d->G);
}

static ferry_status three_mm_naive(ferry_queue *queue, const void *data)
{
    const three_mm_data *d = data;
    FERRY_TRY(naive_product(queue, d->NI, d->NJ, d->NK, 1, d->A, d->B, 0, d->AB));
    FERRY_TRY(naive_product(queue, d->NJ, d->NL, d->NM, 1, d->C, d->D, 0, d->CD));
    return naive_product(queue, d->NI, d->NL, d->NJ, 1, d->AB, d->CD, 0, d->G);
}

static ferry_status three_mm_tuned(ferry_queue *queue, const void *data)
{
    const three_mm_data *d = data;
    FERRY_TRY(product(queue, d->NI, d->NJ, d->NK, 1, d->A, d->B, 0, d->AB));
    FERRY_TRY(product(queue, d->NJ, d->NL, d->NM, 1, d->C, d->D, 0, d->CD));
    return product(queue, d->NI, d->NL, d->NJ, 1, d->AB, d->CD, 0, d->G);
}

UNTIMED ferry_status three_mm_check(const void *before, const void *after, double tolerance)
{
    const three_mm_data *d = before, *got = after;
    matrix_identity claim = {"G",
                             {{-1, {MATRIX(got->G, d->NI, d->NL)}},
                              {1,
                               {MATRIX(d->A, d->NI, d->NK), MATRIX(d->B, d->NK, d->NJ),
                                MATRIX(d->C, d->NJ, d->NM), MATRIX(d->D, d->NM, d->NL)}}}};
    return probe_identity(&claim, tolerance);
}

#define DATA three_mm_data
const benchmark TYPED(3mm) = {
    IDENTITY("3mm"),
    .sizes = {SIZE(NI, MATRIX_SIZES, DOUBLING(128)), SIZE(NJ, MATRIX_SIZES, DOUBLING(128)),
              SIZE(NK, MATRIX_SIZES, DOUBLING(128)), SIZE(NL, MATRIX_SIZES, DOUBLING(128)),
              SIZE(NM, MATRIX_SIZES, DOUBLING(128))},
    .blocks = {ARRAY(A, INPUT, "NI NK"), ARRAY(B, INPUT, "NK NJ"), ARRAY(C, INPUT, "NJ NM"),
               ARRAY(D, INPUT, "NM NL"), ARRAY(G, OUTPUT, "NI NL"), ARRAY(AB, WORK, "NI NJ"),
               ARRAY(CD, WORK, "NJ NL")},
    .quick = {"random probes", three_mm_check},
    .cost = three_mm_cost,
    .stock = three_mm_stock,
    .reference = three_mm_reference,
    .naive = {.launch = three_mm_naive},
    .tuned = {.launch = three_mm_tuned},
};
#undef DATA
#endif
