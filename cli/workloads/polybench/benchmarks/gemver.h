/* In order: A += u1 v1' + u2 v2', x += beta A'y + z, and w += alpha A x. */
#include "workloads/polybench/blocks/plain_matvec.h"
#include "workloads/polybench/blocks/serial_rows.h"

FERRY_KERNEL(TYPED(gemver_update), (ferry_index, n), (FERRY_IN(real), u1), (FERRY_IN(real), v1),
             (FERRY_IN(real), u2), (FERRY_IN(real), v2), (FERRY_INOUT(real), a))
{
    FERRY_FOR(i, j)
        a[i * n + j] += u1[i] * v1[j] + u2[i] * v2[j];
}

FERRY_KERNEL(TYPED(gemver_add), (FERRY_IN(real), z), (FERRY_INOUT(real), x))
{
    FERRY_FOR(i)
        x[i] += z[i];
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real alpha, beta, *A, *u1, *v1, *u2, *v2, *w, *x, *y, *z;
} gemver_data;

UNTIMED cost gemver_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){8 * n * n, 2 * n * n + 10 * n};
}

UNTIMED void gemver_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    gemver_data *d = data;
    ferry_index last = d->N - 1;
    fill_bilinear(d->A, d->N, d->N, 0, 0, 0, d->N);
    fill_linear(d->u1, d->N, 1, 0, 1);
    d->u2[last] = (real)1 / 2;
    d->v1[last] = (real)1 / 4;
    d->v2[last] = (real)1 / 6;
    d->y[last] = (real)1 / 8;
    d->z[last] = (real)1 / 9;
}

static void gemver_reference(const void *data)
{
    const gemver_data *d = data;
    ferry_index n = d->N;
    for (ferry_index i = 0; i < n; i++) {
        real u1 = d->u1[i], u2 = d->u2[i];
        for (ferry_index j = 0; j < n; j++)
            d->A[i * n + j] += u1 * d->v1[j] + u2 * d->v2[j];
    }
    for (ferry_index i = 0; i < n; i++)
        serial_axpy(n, d->beta * d->y[i], d->A + i * n, d->x);
    serial_axpy(n, 1, d->z, d->x);
    for (ferry_index i = 0; i < n; i++)
        d->w[i] += d->alpha * serial_dot(n, d->A + i * n, d->x);
}

static ferry_status gemver_naive(ferry_queue *queue, const void *data)
{
    const gemver_data *d = data;
    ferry_index n = d->N;
    FERRY_TRY(TYPED(gemver_update)(queue, ferry_range(n, n), n, d->u1, d->v1, d->u2, d->v2, d->A));
    FERRY_TRY(naive_transposed_matvec(queue, n, n, d->beta, d->A, d->y, 1, d->x));
    FERRY_TRY(TYPED(gemver_add)(queue, ferry_range(n), d->z, d->x));
    return naive_matvec(queue, n, n, d->alpha, d->A, d->x, 1, d->w);
}

#define DATA gemver_data
const benchmark TYPED(gemver) = {
    IDENTITY("gemver"),
    .sizes = {SIZE(N, VECTOR_SIZES, DOUBLING(1024))},
    .blocks = {SCALAR(alpha, 1.5, 43532), SCALAR(beta, 1.25, 12313),
               ARRAY(A, INPUT | OVERWRITTEN, "N N"), ARRAY(u1, INPUT, "N"), ARRAY(v1, INPUT, "N"),
               ARRAY(u2, INPUT, "N"), ARRAY(v2, INPUT, "N"), ARRAY(w, UPDATED, "N"),
               ARRAY(x, INPUT | OVERWRITTEN, "N"), ARRAY(y, INPUT, "N"), ARRAY(z, INPUT, "N")},
    .dump = {.lacks_last_break = true},
    .cost = gemver_cost,
    .stock = gemver_stock,
    .reference = gemver_reference,
    .naive = {.launch = gemver_naive},
};
#undef DATA
#endif
