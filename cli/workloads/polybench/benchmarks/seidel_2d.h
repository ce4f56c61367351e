/* Each step sweeps A's interior in place, in row-major order, with the mean of a 3 x 3 block. */
#include "workloads/polybench/typed.h"

FERRY_FORCE_INLINE real seidel_at(FERRY_GLOBAL const real *a, ferry_index row)
{
    return (a[-row - 1] + a[-row] + a[-row + 1] + a[-1] + a[0] + a[1] + a[row - 1] + a[row] +
            a[row + 1]) /
           9;
}

/* The points with 2i + j = wave need only earlier waves. */
FERRY_KERNEL(TYPED(seidel_wave), (ferry_index, n), (ferry_index, wave), (FERRY_INOUT(real), a))
{
    FERRY_FOR(i) {
        ferry_index at = i * n + wave - 2 * i;
        a[at] = seidel_at(a + at, n);
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, N;
    real *A;
} seidel_data;

UNTIMED cost seidel_cost(const double *sizes)
{
    double inner = sizes[1] - 2;
    return (cost){9 * sizes[0] * inner * inner, 2 * sizes[1] * sizes[1]};
}

UNTIMED const char *seidel_broken_rule(const void *data)
{
    const seidel_data *d = data;
    return d->N < 3 ? "N must be at least 3, or there is no interior" : NULL;
}

UNTIMED void seidel_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    seidel_data *d = data;
    fill_bilinear(d->A, d->N, d->N, 0, 2, 2, d->N);
}

static void seidel_reference(const void *data)
{
    const seidel_data *d = data;
    ferry_index n = d->N;
    for (ferry_index t = 0; t < d->TSTEPS; t++)
        for (ferry_index i = 1; i < n - 1; i++)
            for (ferry_index j = 1; j < n - 1; j++)
                d->A[i * n + j] = seidel_at(d->A + i * n + j, n);
}

static ferry_status seidel_naive(ferry_queue *queue, const void *data)
{
    const seidel_data *d = data;
    ferry_index last = d->N - 2;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        for (ferry_index wave = 3; wave <= 3 * last; wave++) {
            ferry_index first = wave > last + 2 ? (wave - last + 1) / 2 : 1;
            ferry_index end = wave > 2 * last ? last + 1 : (wave + 1) / 2;
            FERRY_TRY(TYPED(seidel_wave)(queue, ferry_bounds(first, end), d->N, wave, d->A));
        }
    }
    return FERRY_OK;
}

#define DATA seidel_data
const benchmark TYPED(seidel_2d) = {
    IDENTITY("seidel-2d"),
    .sizes = {SIZE(TSTEPS, {2, 10, 20, 20, 100}), SIZE(N, GRID_SIZES)},
    .blocks = {ARRAY(A, UPDATED, "N N")},
    .cost = seidel_cost,
    .broken_rule = seidel_broken_rule,
    .stock = seidel_stock,
    .reference = seidel_reference,
    .naive = {.launch = seidel_naive},
};
#undef DATA
#endif
