/* A = L U in place, without pivoting. U has the unit diagonal. */
#include "workloads/polybench/blocks/blocked_factorisation.h"
#include "workloads/polybench/blocks/plain_elimination.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real *A;
} lu_data;

UNTIMED cost lu_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){2 * n * n * n / 3, 2 * n * n};
}

UNTIMED void lu_stock(void *data, bool is_gpu_tree)
{
    lu_data *d = data;
    fill_bilinear(d->A, d->N, d->N, !is_gpu_tree, !is_gpu_tree, is_gpu_tree, d->N);
}

UNTIMED void lu_condition(void *data)
{
    lu_data *d = data;
    strengthen_diagonal(d->A, d->N, d->N);
}

static void lu_reference(const void *data)
{
    const lu_data *d = data;
    serial_factorise(d->N, 1, d->A);
}

static ferry_status lu_naive(ferry_queue *queue, const void *data)
{
    const lu_data *d = data;
    return naive_factorise(queue, d->N, 1, d->A);
}

static ferry_status lu_tuned(ferry_queue *queue, const void *data)
{
    const lu_data *d = data;
    return blocked_factorise(queue, TUNED_AS("lu"), UNIT_UPPER, d->N, d->A, d->A);
}

UNTIMED ferry_status lu_check(const void *before, const void *after, double tolerance)
{
    const lu_data *d = before, *got = after;
    probed_matrix both = MATRIX(got->A, d->N, d->N);
    matrix_identity claim = {"L U = A",
                             {{-1, {on_and_below(both, 0), plus_identity(on_and_above(both, 1))}},
                              {1, {MATRIX(d->A, d->N, d->N)}}}};
    return probe_identity(&claim, tolerance);
}

#define DATA lu_data
const benchmark TYPED(lu) = {
    IDENTITY("lu"),
    .sizes = {SIZE(N, MATRIX_SIZES, DOUBLING(512))},
    .blocks = {ARRAY(A, UPDATED, "N N")},
    .stock_defect = "it has rank one or two",
    .quick = {"probed residual", lu_check},
    .cost = lu_cost,
    .stock = lu_stock,
    .condition = lu_condition,
    .reference = lu_reference,
    .naive = {.launch = lu_naive},
    .tuned = {.launch = lu_tuned},
};
#undef DATA
#endif
