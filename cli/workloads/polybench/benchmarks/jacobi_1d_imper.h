/* Each step gives B's interior 0.33333 times the sum of three neighbours in A, and copies it back.
 * The GPU tree's interior starts at 2. */
#include "workloads/polybench/blocks/plain_copy.h"

FERRY_FORCE_INLINE real jacobi1d_at(FERRY_GLOBAL const real *a)
{
    return (real)0.33333 * (a[-1] + a[0] + a[1]);
}

FERRY_KERNEL(TYPED(jacobi1d_points), (FERRY_IN(real), a), (FERRY_OUT(real), b))
{
    FERRY_FOR(i)
        b[i] = jacobi1d_at(a + i);
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, N, skipped; /* the last counts points at the start of the interior */
    real *A, *B;
} jacobi1d_data;

UNTIMED cost jacobi1d_cost(const double *sizes)
{
    return (cost){3 * sizes[0] * sizes[1], 2 * sizes[1]};
}

UNTIMED const char *jacobi1d_broken_rule(const void *data)
{
    const jacobi1d_data *d = data;
    return d->N < 3 + d->skipped ? "N must be at least 3, or 4 with the GPU tree's definition"
                                 : NULL;
}

UNTIMED void jacobi1d_use_gpu_definition(void *data)
{
    jacobi1d_data *d = data;
    d->skipped = 1;
}

UNTIMED void jacobi1d_stock(void *data, bool is_gpu_tree)
{
    jacobi1d_data *d = data;
    fill_linear(d->A, d->N, is_gpu_tree ? 4 : 1, is_gpu_tree ? 10 : 2, d->N);
    fill_linear(d->B, d->N, is_gpu_tree ? 7 : 1, is_gpu_tree ? 11 : 3, d->N);
}

static void jacobi1d_reference(const void *data)
{
    const jacobi1d_data *d = data;
    ferry_index first = 1 + d->skipped, end = d->N - 1;
    real *restrict a = d->A, *restrict b = d->B;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        for (ferry_index i = first; i < end; i++)
            b[i] = jacobi1d_at(a + i);
        memcpy(a + first, b + first, bytes_of(end - first));
    }
}

static ferry_status jacobi1d_naive(ferry_queue *queue, const void *data)
{
    const jacobi1d_data *d = data;
    ferry_index first = 1 + d->skipped, end = d->N - 1;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        FERRY_TRY(TYPED(jacobi1d_points)(queue, ferry_bounds(first, end), d->A, d->B));
        FERRY_TRY(TYPED(copy_box)(queue, ferry_bounds(0, 1, first, end), d->N, d->B, d->A));
    }
    return FERRY_OK;
}

/* The constant rounds the same way in every step. */
UNTIMED double jacobi1d_leeway(const void *data)
{
    const jacobi1d_data *d = data;
    return 1 + sqrt((double)d->TSTEPS) / 16;
}

#define DATA jacobi1d_data
const benchmark TYPED(jacobi_1d_imper) = {
    IDENTITY("jacobi-1d-imper"),
    .sizes = {SIZE(TSTEPS, {2, 10, 100, 1000, 1000}, ALWAYS(10000)),
              SIZE(N, {500, 1000, 10000, 100000, 1000000}, DOUBLING(1024))},
    .blocks = {ARRAY(A, UPDATED, "N"), ARRAY(B, UPDATED, "N")},
    .cost = jacobi1d_cost,
    .broken_rule = jacobi1d_broken_rule,
    .use_gpu_definition = jacobi1d_use_gpu_definition,
    .stock = jacobi1d_stock,
    .reference = jacobi1d_reference,
    .naive = {.launch = jacobi1d_naive},
    .leeway = jacobi1d_leeway,
};
#undef DATA
#endif
