/* Solves L x = c, where L is A's lower triangle and diagonal. */
#include "workloads/polybench/blocks/blocked_substitution.h"
#include "workloads/polybench/blocks/plain_elimination.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real *A, *c, *x, *rest;
} trisolv_data;

UNTIMED cost trisolv_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){n * n, n * (n / 2 + 2)};
}

UNTIMED void trisolv_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    trisolv_data *d = data;
    fill_bilinear(d->A, d->N, d->N, 0, 0, 0, d->N);
    fill_linear(d->c, d->N, 1, 0, d->N);
}

UNTIMED void trisolv_condition(void *data)
{
    trisolv_data *d = data;
    strengthen_diagonal(d->A, d->N, d->N);
}

static void trisolv_reference(const void *data)
{
    const trisolv_data *d = data;
    for (ferry_index i = 0; i < d->N; i++)
        d->x[i] = (d->c[i] - serial_dot(i, d->A + i * d->N, d->x)) / d->A[i * d->N + i];
}

static ferry_status trisolv_naive(ferry_queue *queue, const void *data)
{
    const trisolv_data *d = data;
    ferry_index n = d->N;
    FERRY_TRY(ferry_copy(queue, d->rest, d->c, bytes_of(n)));
    for (ferry_index k = 0; k < n; k++)
        FERRY_TRY(TYPED(substitute)(queue, ferry_bounds(k, n), n, k, false, d->A, d->rest, d->x));
    return FERRY_OK;
}

static ferry_status trisolv_tuned(ferry_queue *queue, const void *data)
{
    const trisolv_data *d = data;
    return blocked_substitute(queue, TUNED_AS("trisolv"), FORWARD, d->N, d->A, d->c, d->x);
}

static balance trisolv_equation(const void *before, const void *after, ferry_index i, ferry_index j)
{
    const trisolv_data *d = before, *got = after;
    (void)j;
    return row_residual(i + 1, d->A + i * d->N, got->x, d->c[i]);
}

UNTIMED ferry_status trisolv_check(const void *before, const void *after, double tolerance)
{
    const trisolv_data *d = before;
    return sample_equations("x", d->N, 1, trisolv_equation, before, after, tolerance);
}

#define DATA trisolv_data
const benchmark TYPED(trisolv) = {
    IDENTITY("trisolv"),
    .sizes = {SIZE(N, VECTOR_SIZES)},
    .blocks = {ARRAY(A, INPUT, "N N"), ARRAY(c, INPUT, "N"), ARRAY(x, OUTPUT, "N"),
               ARRAY(rest, WORK, "N")},
    .stock_defect = "its first pivot is zero",
    .dump = {.lacks_last_break = true},
    .quick = {"residual", trisolv_check},
    .cost = trisolv_cost,
    .stock = trisolv_stock,
    .condition = trisolv_condition,
    .reference = trisolv_reference,
    .naive = {.launch = trisolv_naive},
    .tuned = {.launch = trisolv_tuned},
};
#undef DATA
#endif
