/* A = Q R by modified Gram-Schmidt. Column k of A ends as R[k][k] times that of Q, and R keeps
 * what it had below its diagonal. */
#include "workloads/polybench/blocks/block_gram_schmidt.h"
#include "workloads/polybench/blocks/serial_rows.h"

FERRY_KERNEL(TYPED(gramschmidt_squares), (ferry_index, n), (ferry_index, k), (FERRY_IN(real), a),
             (FERRY_RESULT(real), squares))
{
    FERRY_REDUCE(i, FERRY_SUM(real, squares))
        squares += a[i * n + k] * a[i * n + k];
}

FERRY_KERNEL(TYPED(gramschmidt_normalise), (ferry_index, n), (ferry_index, k),
             (FERRY_IN(real), squares), (FERRY_IN(real), a), (FERRY_OUT(real), r),
             (FERRY_OUT(real), q))
{
    FERRY_FOR(i) {
        real norm = (real)sqrt((double)squares[0]);
        q[i * n + k] = a[i * n + k] / norm;
        if (i == 0)
            r[k * n + k] = norm;
    }
}

FERRY_KERNEL(TYPED(gramschmidt_project), (ferry_index, m), (ferry_index, n), (ferry_index, k),
             (FERRY_IN(real), a), (FERRY_IN(real), q), (FERRY_OUT(real), r))
{
    FERRY_FOR(j) {
        real sum = 0;
        for (ferry_index i = 0; i < m; i++)
            sum += q[i * n + k] * a[i * n + j];
        r[k * n + j] = sum;
    }
}

FERRY_KERNEL(TYPED(gramschmidt_subtract), (ferry_index, n), (ferry_index, k), (FERRY_IN(real), q),
             (FERRY_IN(real), r), (FERRY_INOUT(real), a))
{
    FERRY_FOR(i, j)
        a[i * n + j] -= q[i * n + k] * r[k * n + j];
}

/* An iteration writes about one cache line. */
enum { TRANSPOSED_RUN = 8 };

FERRY_KERNEL(TYPED(gramschmidt_transpose), (ferry_index, rows), (ferry_index, cols),
             (FERRY_IN(real), from), (FERRY_OUT(real), to))
{
    FERRY_FOR(run, j) {
        for (ferry_index i = run * TRANSPOSED_RUN; i < lesser((run + 1) * TRANSPOSED_RUN, rows);
             i++)
            to[j * rows + i] = from[i * cols + j];
    }
}

FERRY_KERNEL(TYPED(gramschmidt_rescale), (ferry_index, n), (FERRY_IN(real), q), (FERRY_IN(real), r),
             (FERRY_OUT(real), a))
{
    FERRY_FOR(i, j)
        a[i * n + j] = q[i * n + j] * r[j * n + j];
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ;
    real *A, *R, *Q, *squares, *columns;
} gramschmidt_data;

UNTIMED cost gramschmidt_cost(const double *sizes)
{
    double ni = sizes[0], nj = sizes[1];
    return (cost){2 * ni * nj * nj, nj * (3 * ni + nj / 2)};
}

UNTIMED const char *gramschmidt_broken_rule(const void *data)
{
    const gramschmidt_data *d = data;
    return d->NI < d->NJ ? "NJ must not exceed NI, or the columns cannot be independent" : NULL;
}

UNTIMED void gramschmidt_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    gramschmidt_data *d = data;
    fill_bilinear(d->A, d->NI, d->NJ, 0, 0, 0, d->NI);
    fill_bilinear(d->R, d->NJ, d->NJ, 0, 2, 0, d->NJ);
}

UNTIMED void gramschmidt_condition(void *data)
{
    gramschmidt_data *d = data;
    strengthen_diagonal(d->A, d->NI, d->NJ);
}

static void gramschmidt_reference(const void *data)
{
    const gramschmidt_data *d = data;
    ferry_index m = d->NI, n = d->NJ;
    for (ferry_index k = 0; k < n; k++) {
        real *r = d->R + k * n + k, squares = 0;
        for (ferry_index i = 0; i < m; i++)
            squares += d->A[i * n + k] * d->A[i * n + k];
        *r = (real)sqrt((double)squares);
        memset(r + 1, 0, bytes_of(n - k - 1));
        for (ferry_index i = 0; i < m; i++) {
            d->Q[i * n + k] = d->A[i * n + k] / *r;
            serial_axpy(n - k - 1, d->Q[i * n + k], d->A + i * n + k + 1, r + 1);
        }
        for (ferry_index i = 0; i < m; i++)
            serial_axpy(n - k - 1, -d->Q[i * n + k], r + 1, d->A + i * n + k + 1);
    }
}

static ferry_status gramschmidt_naive(ferry_queue *queue, const void *data)
{
    const gramschmidt_data *d = data;
    ferry_index m = d->NI, n = d->NJ;
    for (ferry_index k = 0; k < n; k++) {
        FERRY_TRY(TYPED(gramschmidt_squares)(queue, ferry_range(m), n, k, d->A, d->squares));
        FERRY_TRY(TYPED(gramschmidt_normalise)(queue, ferry_range(m), n, k, d->squares, d->A, d->R,
                                               d->Q));
        FERRY_TRY(
            TYPED(gramschmidt_project)(queue, ferry_bounds(k + 1, n), m, n, k, d->A, d->Q, d->R));
        FERRY_TRY(TYPED(gramschmidt_subtract)(queue, ferry_bounds(0, m, k + 1, n), n, k, d->Q, d->R,
                                              d->A));
    }
    return FERRY_OK;
}

UNTIMED void gramschmidt_plan_tuned(workspace *space, void *data)
{
    gramschmidt_data *d = data;
    RESERVE(space, d->columns, d->NI * d->NJ);
}

static ferry_status gramschmidt_tuned(ferry_queue *queue, const void *data)
{
    const gramschmidt_data *d = data;
    ferry_index m = d->NI, n = d->NJ;
    FERRY_TRY(TYPED(gramschmidt_transpose)(queue, ferry_range(divide_up(m, TRANSPOSED_RUN), n), m,
                                           n, d->A, d->columns));
    FERRY_TRY(orthonormalise(queue, n, m, d->columns, d->R));
    FERRY_TRY(TYPED(gramschmidt_transpose)(queue, ferry_range(divide_up(n, TRANSPOSED_RUN), m), n,
                                           m, d->columns, d->Q));
    return TYPED(gramschmidt_rescale)(queue, ferry_range(m, n), n, d->Q, d->R, d->A);
}

UNTIMED ferry_status gramschmidt_check(const void *before, const void *after, double tolerance)
{
    const gramschmidt_data *d = before, *got = after;
    ferry_index m = d->NI, n = d->NJ;
    probed_matrix q = MATRIX(got->Q, m, n), r = MATRIX(got->R, n, n), upper = on_and_above(r, 0);
    matrix_identity claims[] = {
        {"Q R = A", {{-1, {q, upper}}, {1, {MATRIX(d->A, m, n)}}}},
        {"Q'Q = I", {{-1, {transposed(q), q}}, {1, {plus_identity(zero_matrix(n))}}}},
        {"A", {{-1, {MATRIX(got->A, m, n)}}, {1, {q, on_and_below(upper, 0)}}}},
        {"R's lower triangle",
         {{-1, {on_and_below(r, -1)}}, {1, {on_and_below(MATRIX(d->R, n, n), -1)}}}},
    };
    for (size_t k = 0; k < sizeof claims / sizeof *claims; k++)
        FERRY_TRY(probe_identity(&claims[k], tolerance));
    for (ferry_index k = 0; k < n; k++)
        FERRY_TRY(expect_near("R", k, k, got->R[k * n + k], fabs((double)got->R[k * n + k]), 0));
    return FERRY_OK;
}

#define DATA gramschmidt_data
const benchmark TYPED(gramschmidt) = {
    IDENTITY("gramschmidt"),
    .sizes = {SIZE(NI, {32, 128, 512, 2000, 4000}, DOUBLING(512)),
              SIZE(NJ, {32, 128, 512, 2000, 4000}, DOUBLING(512))},
    .blocks = {ARRAY(A, UPDATED, "NI NJ"), ARRAY(R, UPDATED, "NJ NJ"), ARRAY(Q, OUTPUT, "NI NJ"),
               ARRAY(squares, WORK, "1")},
    .stock_defect = "its first column is zero",
    .dump = {.arrays = {"A R Q", "A"},
             .counter = {COUNT_FIRST_INDEX, COUNT_FIRST_INDEX},
             .breaks_after_each = true},
    .quick = {"probed residual", gramschmidt_check},
    .cost = gramschmidt_cost,
    .broken_rule = gramschmidt_broken_rule,
    .stock = gramschmidt_stock,
    .condition = gramschmidt_condition,
    .reference = gramschmidt_reference,
    .naive = {.launch = gramschmidt_naive},
    .tuned = {.launch = gramschmidt_tuned, .plan = gramschmidt_plan_tuned},
};
#undef DATA
#endif
