/* Each step sweeps the rows and then the columns: a forward elimination of X and B, a division at
 * the far end, and an update of X from its old values. That is no back substitution, and it divides
 * by the previous B along a row, but by the element's own along a column. */
#include "workloads/polybench/typed.h"

FERRY_KERNEL(TYPED(adi_lines), (ferry_index, n), (ferry_index, across), (ferry_index, along),
             (ferry_index, divisor_lag), (FERRY_IN(real), a), (FERRY_INOUT(real), x),
             (FERRY_INOUT(real), b))
{
    FERRY_FOR(line) {
        ferry_index first = line * across, last = first + (n - 1) * along;
        for (ferry_index at = first + along; at <= last; at += along) {
            x[at] -= x[at - along] * a[at] / b[at - along];
            b[at] -= a[at] * a[at] / b[at - along];
        }
        x[last] /= b[last];
        for (ferry_index at = last - along; at > first; at -= along)
            x[at] = (x[at] - x[at - along] * a[at - along]) / b[at - divisor_lag];
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, N;
    real *X, *A, *B;
} adi_data;

UNTIMED cost adi_cost(const double *sizes)
{
    double cells = sizes[1] * sizes[1];
    return (cost){18 * sizes[0] * cells, 5 * cells};
}

UNTIMED void adi_stock(void *data, bool is_gpu_tree)
{
    adi_data *d = data;
    ferry_index n = d->N;
    fill_bilinear(d->X, n, n, 0, 1, 1, n);
    fill_bilinear(d->A, n, n, is_gpu_tree ? -1 : 0, is_gpu_tree ? 4 : 2, 2, n);
    fill_bilinear(d->B, n, n, is_gpu_tree ? 3 : 0, is_gpu_tree ? 7 : 3, 3, n);
}

UNTIMED void adi_condition(void *data)
{
    adi_data *d = data;
    rescale(d->A, d->N * d->N, 0, 4 * d->TSTEPS, 0);
    rescale(d->B, d->N * d->N, 1, 2 * d->TSTEPS, 1);
}

static void adi_reference(const void *data)
{
    const adi_data *d = data;
    ferry_index n = d->N, last_row = (n - 1) * n;
    real *restrict x = d->X, *restrict a = d->A, *restrict b = d->B;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        for (ferry_index row = 0; row <= last_row; row += n) {
            for (ferry_index at = row + 1; at < row + n; at++) {
                x[at] -= x[at - 1] * a[at] / b[at - 1];
                b[at] -= a[at] * a[at] / b[at - 1];
            }
            x[row + n - 1] /= b[row + n - 1];
            for (ferry_index at = row + n - 2; at > row; at--)
                x[at] = (x[at] - x[at - 1] * a[at - 1]) / b[at - 1];
        }
        for (ferry_index at = n; at < n * n; at++) {
            x[at] -= x[at - n] * a[at] / b[at - n];
            b[at] -= a[at] * a[at] / b[at - n];
        }
        for (ferry_index at = last_row; at < n * n; at++)
            x[at] /= b[at];
        for (ferry_index at = last_row - 1; at >= n; at--)
            x[at] = (x[at] - x[at - n] * a[at - n]) / b[at];
    }
}

static ferry_status adi_naive(ferry_queue *queue, const void *data)
{
    const adi_data *d = data;
    ferry_index n = d->N;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        FERRY_TRY(TYPED(adi_lines)(queue, ferry_range(n), n, n, 1, 1, d->A, d->X, d->B));
        FERRY_TRY(TYPED(adi_lines)(queue, ferry_range(n), n, 1, n, 0, d->A, d->X, d->B));
    }
    return FERRY_OK;
}

/* B's rounding errors add up over the steps, and each step divides X by B again. */
UNTIMED double adi_leeway(const void *data)
{
    const adi_data *d = data;
    return 1 + (double)d->TSTEPS * (double)d->TSTEPS / 64;
}

#define DATA adi_data
const benchmark TYPED(adi) = {
    IDENTITY("adi"),
    .sizes = {SIZE(TSTEPS, {2, 10, 50, 50, 100}, ALWAYS(1)),
              SIZE(N, {32, 500, 1024, 2000, 4000}, DOUBLING(256))},
    .blocks = {ARRAY(X, UPDATED, "N N"), ARRAY(A, INPUT, "N N"), ARRAY(B, UPDATED, "N N")},
    .stock_defect = "it is unstable",
    .cost = adi_cost,
    .stock = adi_stock,
    .condition = adi_condition,
    .reference = adi_reference,
    .naive = {.launch = adi_naive},
    .leeway = adi_leeway,
};
#undef DATA
#endif
