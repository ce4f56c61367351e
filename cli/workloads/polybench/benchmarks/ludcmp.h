/* Solves A x = b, of order N + 1, after setting b[0] to 1. A = L U in place, without pivoting, and
 * L has the unit diagonal. */
#include "workloads/polybench/blocks/blocked_factorisation.h"
#include "workloads/polybench/blocks/blocked_substitution.h"
#include "workloads/polybench/blocks/plain_elimination.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real *x, *A, *b, *y;
} ludcmp_data;

UNTIMED cost ludcmp_cost(const double *sizes)
{
    double n = sizes[0] + 1;
    return (cost){2 * n * n * (n / 3 + 1), 2 * n * (n + 1)};
}

UNTIMED void ludcmp_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    ludcmp_data *d = data;
    ferry_index n = d->N + 1;
    fill_bilinear(d->A, n, n, 1, 1, 0, d->N);
    for (ferry_index i = 0; i < n; i++) {
        ferry_index halves = (i + 1) / d->N;
        d->b[i] = (real)halves / 2 + 42;
    }
}

UNTIMED void ludcmp_condition(void *data)
{
    ludcmp_data *d = data;
    strengthen_diagonal(d->A, d->N + 1, d->N + 1);
}

static void ludcmp_reference(const void *data)
{
    const ludcmp_data *d = data;
    ferry_index n = d->N + 1;
    d->b[0] = 1;
    serial_factorise(n, n, d->A);
    for (ferry_index i = 0; i < n; i++)
        d->y[i] = d->b[i] - serial_dot(i, d->A + i * n, d->y);
    for (ferry_index i = n - 1; i >= 0; i--) {
        const real *pivot = d->A + i * n + i;
        d->x[i] = (d->y[i] - serial_dot(n - 1 - i, pivot + 1, d->x + i + 1)) / *pivot;
    }
}

static ferry_status ludcmp_naive(ferry_queue *queue, const void *data)
{
    const ludcmp_data *d = data;
    ferry_index n = d->N + 1;
    FERRY_TRY(fill_with(queue, d->b, 1, 1));
    FERRY_TRY(naive_factorise(queue, n, n, d->A));
    for (ferry_index k = 0; k < n; k++)
        FERRY_TRY(TYPED(substitute)(queue, ferry_bounds(k, n), n, k, true, d->A, d->b, d->y));
    for (ferry_index k = n - 1; k >= 0; k--)
        FERRY_TRY(TYPED(substitute)(queue, ferry_range(k + 1), n, k, false, d->A, d->y, d->x));
    return FERRY_OK;
}

static ferry_status ludcmp_tuned(ferry_queue *queue, const void *data)
{
    const ludcmp_data *d = data;
    const char *name = TUNED_AS("ludcmp");
    ferry_index n = d->N + 1;
    FERRY_TRY(fill_with(queue, d->b, 1, 1));
    FERRY_TRY(blocked_factorise(queue, name, UNIT_LOWER, n, d->A, d->A));
    FERRY_TRY(blocked_substitute(queue, name, FORWARD_WITH_UNIT_DIAGONAL, n, d->A, d->b, d->y));
    return blocked_substitute(queue, name, BACKWARD, n, d->A, d->y, d->x);
}

static balance ludcmp_equation(const void *before, const void *after, ferry_index i, ferry_index j)
{
    const ludcmp_data *d = before, *got = after;
    (void)j;
    return row_residual(d->N + 1, d->A + i * (d->N + 1), got->x, i ? d->b[i] : 1);
}

UNTIMED ferry_status ludcmp_check(const void *before, const void *after, double tolerance)
{
    const ludcmp_data *d = before, *got = after;
    ferry_index n = d->N + 1;
    probed_matrix both = MATRIX(got->A, n, n);
    matrix_identity claim = {"L U = A",
                             {{-1, {plus_identity(on_and_below(both, -1)), on_and_above(both, 0)}},
                              {1, {MATRIX(d->A, n, n)}}}};
    FERRY_TRY(probe_identity(&claim, tolerance));
    return sample_equations("x", n, 1, ludcmp_equation, before, after, tolerance);
}

#define DATA ludcmp_data
const benchmark TYPED(ludcmp) = {
    IDENTITY("ludcmp"),
    .sizes = {SIZE(N, MATRIX_SIZES)},
    .blocks = {ARRAY(x, OUTPUT, "N+1"), ARRAY(A, UPDATED, "N+1 N+1"),
               ARRAY(b, INPUT | OVERWRITTEN, "N+1"), ARRAY(y, WORK, "N+1")},
    .stock_defect = "it has rank one",
    .dump = {.lacks_last_break = true},
    .quick = {"probed residual", ludcmp_check},
    .cost = ludcmp_cost,
    .stock = ludcmp_stock,
    .condition = ludcmp_condition,
    .reference = ludcmp_reference,
    .naive = {.launch = ludcmp_naive},
    .tuned = {.launch = ludcmp_tuned},
};
#undef DATA
#endif
