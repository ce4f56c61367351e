/* Not the BLAS operation, and A is not symmetric. With k below NI, C[i][j] becomes
 *   beta C[i][j] + alpha (A[i][i] B[i][j] + the sum over k <= j - 2 of A[k][i] B[k][j]),
 * and where i <= j - 2 it also gains alpha A[i][k] B[k][j] for each k, times beta if k <= i. */
#include "workloads/polybench/blocks/product.h"
#include "workloads/polybench/blocks/serial_rows.h"

FERRY_KERNEL(TYPED(symm_elements), (ferry_index, m), (ferry_index, n), (real, alpha), (real, beta),
             (FERRY_IN(real), a), (FERRY_IN(real), b), (FERRY_INOUT(real), c))
{
    FERRY_FOR(i, j) {
        real sum = a[i * n + i] * b[i * n + j];
        for (ferry_index k = 0; k < m && k < j - 1; k++)
            sum += a[k * n + i] * b[k * n + j];
        for (ferry_index k = 0; k < m && i < j - 1; k++)
            sum += (k <= i ? beta : 1) * a[i * n + k] * b[k * n + j];
        c[i * n + j] = beta * c[i * n + j] + alpha * sum;
    }
}

FERRY_KERNEL(TYPED(symm_operands), (ferry_index, m), (ferry_index, n), (real, beta),
             (FERRY_IN(real), a), (FERRY_IN(real), b), (FERRY_OUT(real), weighted),
             (FERRY_OUT(real), masked))
{
    FERRY_FOR(i, j) {
        masked[i * n + j] = i < j - 1 ? b[i * n + j] : 0;
        if (j < m)
            weighted[i * m + j] = (j <= i ? beta : 1) * a[i * n + j];
    }
}

FERRY_KERNEL(TYPED(symm_finish), (ferry_index, n), (real, alpha), (FERRY_IN(real), a),
             (FERRY_IN(real), b), (FERRY_IN(real), upper_sums), (FERRY_INOUT(real), c))
{
    FERRY_FOR(i, j)
        c[i * n + j] +=
            alpha * (a[i * n + i] * b[i * n + j] + (i < j - 1 ? upper_sums[i * n + j] : 0));
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ;
    real alpha, beta, *A, *B, *C;
    real *weighted, *masked, *upper_sums;
} symm_data;

UNTIMED cost symm_cost(const double *sizes)
{
    double ni = sizes[0], nj = sizes[1];
    return (cost){2 * ni * nj * nj, nj * nj + 3 * ni * nj};
}

UNTIMED const char *symm_broken_rule(const void *data)
{
    const symm_data *d = data;
    return d->NI > d->NJ ? "NI must not exceed NJ" : NULL;
}

UNTIMED void symm_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    symm_data *d = data;
    fill_bilinear(d->A, d->NJ, d->NJ, 0, 0, 0, d->NI);
    fill_bilinear(d->B, d->NI, d->NJ, 0, 0, 0, d->NI);
    fill_bilinear(d->C, d->NI, d->NJ, 0, 0, 0, d->NI);
}

static void symm_reference(const void *data)
{
    const symm_data *d = data;
    ferry_index n = d->NJ;
    real alpha = d->alpha, beta = d->beta;
    for (ferry_index i = 0; i < d->NI; i++) {
        real *c = d->C + i * n;
        for (ferry_index j = 0; j < n; j++)
            c[j] = beta * c[j] + alpha * d->A[i * n + i] * d->B[i * n + j];
        for (ferry_index k = 0; k < d->NI; k++) {
            const real *b = d->B + k * n;
            if (k + 2 < n)
                serial_axpy(n - k - 2, alpha * d->A[k * n + i], b + k + 2, c + k + 2);
            if (i + 2 < n)
                serial_axpy(n - i - 2, alpha * (k <= i ? beta : 1) * d->A[i * n + k], b + i + 2,
                            c + i + 2);
        }
    }
}

static ferry_status symm_naive(ferry_queue *queue, const void *data)
{
    const symm_data *d = data;
    return TYPED(symm_elements)(queue, ferry_range(d->NI, d->NJ), d->NI, d->NJ, d->alpha, d->beta,
                                d->A, d->B, d->C);
}

UNTIMED void symm_plan_tuned(workspace *space, void *data)
{
    symm_data *d = data;
    RESERVE(space, d->weighted, d->NI * d->NI);
    RESERVE(space, d->masked, d->NI * d->NJ);
    RESERVE(space, d->upper_sums, d->NI * d->NJ);
}

/* Each sum is a product, of which a band of columns needs only some terms, or only some rows. */
static ferry_status symm_tuned(ferry_queue *queue, const void *data)
{
    const symm_data *d = data;
    ferry_index m = d->NI, n = d->NJ, width = band_width(queue, n);
    FERRY_TRY(TYPED(symm_operands)(queue, ferry_range(m, n), m, n, d->beta, d->A, d->B, d->weighted,
                                   d->masked));
    for (ferry_index left = 0; left < n; left += width) {
        ferry_index cols = lesser(width, n - left), reach = lesser(m, left + cols);
        FERRY_TRY(real_gemm(queue, FERRY_TRANSPOSE, FERRY_NO_TRANSPOSE, m, cols, reach, d->alpha,
                            d->A, n, d->masked + left, n, d->beta, d->C + left, n));
        FERRY_TRY(real_gemm(queue, FERRY_NO_TRANSPOSE, FERRY_NO_TRANSPOSE, reach, cols, m, 1,
                            d->weighted, m, d->B + left, n, 0, d->upper_sums + left, n));
    }
    return TYPED(symm_finish)(queue, ferry_range(m, n), n, d->alpha, d->A, d->B, d->upper_sums,
                              d->C);
}

static balance symm_equation(const void *before, const void *after, ferry_index i, ferry_index j)
{
    const symm_data *d = before, *got = after;
    ferry_index n = d->NJ;
    double alpha = d->alpha, beta = d->beta;
    balance b = {0, 0};
    add_term(&b, -got->C[i * n + j]);
    add_term(&b, beta * d->C[i * n + j]);
    for (ferry_index k = 0; k < d->NI; k++) {
        double weight = (k == i ? d->A[i * n + i] : 0.0) + (k <= j - 2 ? d->A[k * n + i] : 0.0);
        if (i <= j - 2)
            weight += (k <= i ? beta : 1) * d->A[i * n + k];
        add_term(&b, alpha * weight * d->B[k * n + j]);
    }
    return b;
}

UNTIMED ferry_status symm_check(const void *before, const void *after, double tolerance)
{
    const symm_data *d = before;
    return sample_equations("C", d->NI, d->NJ, symm_equation, before, after, tolerance);
}

#define DATA symm_data
const benchmark TYPED(symm) = {
    IDENTITY("symm"),
    .sizes = {SIZE(NI, MATRIX_SIZES), SIZE(NJ, MATRIX_SIZES)},
    .blocks = {SCALAR(alpha, 1.5, 32412), SCALAR(beta, 1.25, 2123), ARRAY(A, INPUT, "NJ NJ"),
               ARRAY(B, INPUT, "NI NJ"), ARRAY(C, UPDATED, "NI NJ")},
    .quick = {"sampled elements", symm_check},
    .cost = symm_cost,
    .broken_rule = symm_broken_rule,
    .stock = symm_stock,
    .reference = symm_reference,
    .naive = {.launch = symm_naive},
    .tuned = {.launch = symm_tuned, .plan = symm_plan_tuned},
};
#undef DATA
#endif
