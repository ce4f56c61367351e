/* Not the BLAS operation, but a recurrence in place: in row-major order, B[i][j] gains alpha times
 * the sum over k < i of A[i][k] B[j][k]. */
#include "workloads/polybench/blocks/serial_rows.h"

FERRY_KERNEL(TYPED(trmm_row), (ferry_index, n), (ferry_index, i), (ferry_index, left_out),
             (real, alpha), (FERRY_IN(real), a), (FERRY_INOUT(real), b))
{
    FERRY_FOR(j) {
        if (j == left_out)
            continue;
        real sum = 0;
        for (ferry_index k = 0; k < i; k++)
            sum += a[i * n + k] * b[j * n + k];
        b[i * n + j] += alpha * sum;
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI;
    real alpha, *A, *B;
} trmm_data;

UNTIMED cost trmm_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){n * n * n, 2.5 * n * n};
}

UNTIMED void trmm_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    trmm_data *d = data;
    fill_bilinear(d->A, d->NI, d->NI, 0, 0, 0, d->NI);
    fill_bilinear(d->B, d->NI, d->NI, 0, 0, 0, d->NI);
}

UNTIMED void trmm_condition(void *data)
{
    trmm_data *d = data;
    rescale(d->A, d->NI * d->NI, 0, d->NI, 0);
}

static void trmm_reference(const void *data)
{
    const trmm_data *d = data;
    ferry_index n = d->NI;
    for (ferry_index i = 1; i < n; i++)
        for (ferry_index j = 0; j < n; j++)
            d->B[i * n + j] += d->alpha * serial_dot(i, d->A + i * n, d->B + j * n);
}

static ferry_status trmm_naive(ferry_queue *queue, const void *data)
{
    const trmm_data *d = data;
    ferry_index n = d->NI;
    for (ferry_index i = 1; i < n; i++) {
        /* The diagonal element reads its own row, so it goes last. */
        FERRY_TRY(TYPED(trmm_row)(queue, ferry_range(n), n, i, i, d->alpha, d->A, d->B));
        FERRY_TRY(TYPED(trmm_row)(queue, ferry_bounds(i, i + 1), n, i, -1, d->alpha, d->A, d->B));
    }
    return FERRY_OK;
}

static balance trmm_equation(const void *before, const void *after, ferry_index i, ferry_index j)
{
    const trmm_data *d = before, *got = after;
    ferry_index n = d->NI;
    const real *row = (j <= i ? got->B : d->B) + j * n;
    balance b = {0, 0};
    add_term(&b, -got->B[i * n + j]);
    add_term(&b, d->B[i * n + j]);
    for (ferry_index k = 0; k < i; k++)
        add_term(&b, (double)d->alpha * d->A[i * n + k] * row[k]);
    return b;
}

UNTIMED ferry_status trmm_check(const void *before, const void *after, double tolerance)
{
    const trmm_data *d = before;
    return sample_equations("B", d->NI, d->NI, trmm_equation, before, after, tolerance);
}

#define DATA trmm_data
const benchmark TYPED(trmm) = {
    IDENTITY("trmm"),
    .sizes = {SIZE(NI, MATRIX_SIZES)},
    .blocks = {SCALAR(alpha, 1.5, 32412), ARRAY(A, INPUT, "NI NI"), ARRAY(B, UPDATED, "NI NI")},
    .stock_defect = "it overflows",
    .quick = {"sampled residuals", trmm_check},
    .cost = trmm_cost,
    .stock = trmm_stock,
    .condition = trmm_condition,
    .reference = trmm_reference,
    .naive = {.launch = trmm_naive},
};
#undef DATA
#endif
