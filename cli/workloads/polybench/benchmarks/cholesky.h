/* L L' is the symmetric matrix in A's upper triangle and diagonal, which stay. L goes below them,
 * and p gets the reciprocals of L's diagonal. */
#include "workloads/polybench/blocks/blocked_factorisation.h"
#include "workloads/polybench/blocks/serial_rows.h"

FERRY_KERNEL(TYPED(cholesky_column), (ferry_index, n), (ferry_index, i), (FERRY_INOUT(real), a),
             (FERRY_INOUT(real), p))
{
    FERRY_FOR(j) {
        real rest = a[i * n + j];
        for (ferry_index k = 0; k < i; k++)
            rest -= a[j * n + k] * a[i * n + k];
        if (j == i)
            p[i] = (real)(1 / sqrt((double)rest));
        else
            a[j * n + i] = rest * p[i];
    }
}

FERRY_KERNEL(TYPED(cholesky_reciprocals), (ferry_index, n), (FERRY_IN(real), upper),
             (FERRY_OUT(real), p))
{
    FERRY_FOR(i)
        p[i] = (real)(1 / sqrt((double)upper[i * n + i]));
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real *A, *p, *upper;
} cholesky_data;

UNTIMED cost cholesky_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){n * n * n / 3, n * n};
}

UNTIMED void cholesky_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    cholesky_data *d = data;
    fill_linear(d->A, d->N * d->N, 0, 1, d->N);
}

UNTIMED void cholesky_condition(void *data)
{
    cholesky_data *d = data;
    ferry_index n = d->N;
    for (ferry_index i = 0; i < n; i++)
        for (ferry_index j = 0; j < i; j++)
            d->A[i * n + j] = d->A[j * n + i] = (d->A[i * n + j] + d->A[j * n + i]) / 2;
    strengthen_diagonal(d->A, n, n);
}

static void cholesky_reference(const void *data)
{
    const cholesky_data *d = data;
    ferry_index n = d->N;
    for (ferry_index i = 0; i < n; i++) {
        const real *row = d->A + i * n;
        d->p[i] = (real)(1 / sqrt((double)(row[i] - serial_dot(i, row, row))));
        for (ferry_index j = i + 1; j < n; j++)
            d->A[j * n + i] = (row[j] - serial_dot(i, d->A + j * n, row)) * d->p[i];
    }
}

static ferry_status cholesky_naive(ferry_queue *queue, const void *data)
{
    const cholesky_data *d = data;
    for (ferry_index i = 0; i < d->N; i++) {
        FERRY_TRY(TYPED(cholesky_column)(queue, ferry_bounds(i, i + 1), d->N, i, d->A, d->p));
        FERRY_TRY(TYPED(cholesky_column)(queue, ferry_bounds(i + 1, d->N), d->N, i, d->A, d->p));
    }
    return FERRY_OK;
}

UNTIMED void cholesky_plan_tuned(workspace *space, void *data)
{
    cholesky_data *d = data;
    RESERVE(space, d->upper, d->N * d->N);
}

static ferry_status cholesky_tuned(ferry_queue *queue, const void *data)
{
    const cholesky_data *d = data;
    ferry_index n = d->N;
    FERRY_TRY(ferry_copy(queue, d->upper, d->A, bytes_of(n * n)));
    FERRY_TRY(blocked_factorise(queue, TUNED_AS("cholesky"), SYMMETRIC, n, d->upper, d->A));
    return TYPED(cholesky_reciprocals)(queue, ferry_range(n), n, d->upper, d->p);
}

UNTIMED ferry_status cholesky_check(const void *before, const void *after, double tolerance)
{
    const cholesky_data *d = before, *got = after;
    probed_matrix a = MATRIX(d->A, d->N, d->N), result = MATRIX(got->A, d->N, d->N);
    matrix_identity kept = {"A's upper triangle",
                            {{-1, {on_and_above(result, 0)}}, {1, {on_and_above(a, 0)}}}};
    FERRY_TRY(probe_identity(&kept, tolerance));

    double *diagonal;
    FERRY_TRY(allocate_zeros(&diagonal, d->N, sizeof *diagonal));
    /* With the wrong sign, a column would give the same product. */
    for (ferry_index i = 0; i < d->N; i++)
        diagonal[i] = got->p[i] > 0 ? 1.0 / got->p[i] : NAN;
    probed_matrix l = plus_diagonal(on_and_below(result, -1), diagonal);
    matrix_identity claim = {"L L' = A",
                             {{-1, {l, transposed(l)}},
                              {1, {on_and_above(a, 0)}},
                              {1, {transposed(on_and_above(a, 1))}}}};
    ferry_status status = probe_identity(&claim, tolerance);
    free(diagonal);
    return status;
}

#define DATA cholesky_data
const benchmark TYPED(cholesky) = {
    IDENTITY("cholesky"),
    .sizes = {SIZE(N, MATRIX_SIZES)},
    .blocks = {ARRAY(A, UPDATED, "N N"), ARRAY(p, OUTPUT, "N")},
    .stock_defect = "it has rank one",
    .dump = {.lacks_last_break = true},
    .quick = {"probed residual", cholesky_check},
    .cost = cholesky_cost,
    .stock = cholesky_stock,
    .condition = cholesky_condition,
    .reference = cholesky_reference,
    .naive = {.launch = cholesky_naive},
    .tuned = {.launch = cholesky_tuned, .plan = cholesky_plan_tuned},
};
#undef DATA
#endif
