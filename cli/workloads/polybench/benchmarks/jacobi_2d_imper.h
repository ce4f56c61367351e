/* Each step gives B's interior the mean of a cross of five points in A, and copies it back. */
#include "workloads/polybench/blocks/plain_copy.h"

FERRY_FORCE_INLINE real jacobi2d_at(FERRY_GLOBAL const real *a, ferry_index row)
{
    return (real)0.2 * (a[0] + a[-1] + a[1] + a[row] + a[-row]);
}

FERRY_KERNEL(TYPED(jacobi2d_points), (ferry_index, n), (FERRY_IN(real), a), (FERRY_OUT(real), b))
{
    FERRY_FOR(i, j)
        b[i * n + j] = jacobi2d_at(a + i * n + j, n);
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, N;
    real *A, *B;
} jacobi2d_data;

UNTIMED cost jacobi2d_cost(const double *sizes)
{
    double n = sizes[1];
    return (cost){5 * sizes[0] * (n - 2) * (n - 2), 2 * n * n};
}

UNTIMED const char *jacobi2d_broken_rule(const void *data)
{
    const jacobi2d_data *d = data;
    return d->N < 3 ? "N must be at least 3, or there is no interior" : NULL;
}

UNTIMED void jacobi2d_stock(void *data, bool is_gpu_tree)
{
    jacobi2d_data *d = data;
    fill_bilinear(d->A, d->N, d->N, 0, 2, is_gpu_tree ? 10 : 2, d->N);
    if (is_gpu_tree)
        fill_bilinear(d->B, d->N, d->N, -4, -1, 11, d->N);
    else
        fill_bilinear(d->B, d->N, d->N, 0, 3, 3, d->N);
}

static void jacobi2d_reference(const void *data)
{
    const jacobi2d_data *d = data;
    ferry_index n = d->N;
    real *restrict a = d->A, *restrict b = d->B;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        for (ferry_index i = 1; i < n - 1; i++)
            for (ferry_index j = 1; j < n - 1; j++)
                b[i * n + j] = jacobi2d_at(a + i * n + j, n);
        for (ferry_index i = 1; i < n - 1; i++)
            memcpy(a + i * n + 1, b + i * n + 1, bytes_of(n - 2));
    }
}

static ferry_status jacobi2d_naive(ferry_queue *queue, const void *data)
{
    const jacobi2d_data *d = data;
    ferry_shape interior = ferry_bounds(1, d->N - 1, 1, d->N - 1);
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        FERRY_TRY(TYPED(jacobi2d_points)(queue, interior, d->N, d->A, d->B));
        FERRY_TRY(TYPED(copy_box)(queue, interior, d->N, d->B, d->A));
    }
    return FERRY_OK;
}

#define DATA jacobi2d_data
const benchmark TYPED(jacobi_2d_imper) = {
    IDENTITY("jacobi-2d-imper"),
    .sizes = {SIZE(TSTEPS, {2, 10, 20, 20, 100}, ALWAYS(20)), SIZE(N, GRID_SIZES, DOUBLING(256))},
    .blocks = {ARRAY(A, UPDATED, "N N"), ARRAY(B, UPDATED, "N N")},
    .cost = jacobi2d_cost,
    .broken_rule = jacobi2d_broken_rule,
    .stock = jacobi2d_stock,
    .reference = jacobi2d_reference,
    .naive = {.launch = jacobi2d_naive},
};
#undef DATA
#endif
