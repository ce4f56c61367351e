/* y = alpha A x + beta B x. */
#include "workloads/polybench/blocks/plain_matvec.h"
#include "workloads/polybench/blocks/real_gemm.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real alpha, beta, *A, *B, *x, *y;
} gesummv_data;

UNTIMED cost gesummv_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){4 * n * n, 2 * n * (n + 1)};
}

UNTIMED void gesummv_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    gesummv_data *d = data;
    fill_bilinear(d->A, d->N, d->N, 0, 0, 0, d->N);
    fill_bilinear(d->B, d->N, d->N, 0, 0, 0, d->N);
    fill_linear(d->x, d->N, 1, 0, d->N);
}

static void gesummv_reference(const void *data)
{
    const gesummv_data *d = data;
    for (ferry_index i = 0; i < d->N; i++) {
        real ax = 0, bx = 0;
        for (ferry_index j = 0; j < d->N; j++) {
            ax += d->A[i * d->N + j] * d->x[j];
            bx += d->B[i * d->N + j] * d->x[j];
        }
        d->y[i] = d->alpha * ax + d->beta * bx;
    }
}

static ferry_status gesummv_naive(ferry_queue *queue, const void *data)
{
    const gesummv_data *d = data;
    FERRY_TRY(naive_matvec(queue, d->N, d->N, d->alpha, d->A, d->x, 0, d->y));
    return naive_matvec(queue, d->N, d->N, d->beta, d->B, d->x, 1, d->y);
}

static ferry_status gesummv_tuned(ferry_queue *queue, const void *data)
{
    const gesummv_data *d = data;
    ferry_index n = d->N;
    FERRY_TRY(real_gemv(queue, FERRY_NO_TRANSPOSE, n, n, d->alpha, d->A, n, d->x, 1, 0, d->y, 1));
    return real_gemv(queue, FERRY_NO_TRANSPOSE, n, n, d->beta, d->B, n, d->x, 1, 1, d->y, 1);
}

#define DATA gesummv_data
const benchmark TYPED(gesummv) = {
    IDENTITY("gesummv"),
    .sizes = {SIZE(N, VECTOR_SIZES, DOUBLING(1024))},
    .blocks = {SCALAR(alpha, 1.5, 43532), SCALAR(beta, 1.25, 12313), ARRAY(A, INPUT, "N N"),
               ARRAY(B, INPUT, "N N"), ARRAY(x, INPUT, "N"), ARRAY(y, OUTPUT, "N")},
    .dump = {.lacks_last_break = true},
    .cost = gesummv_cost,
    .stock = gesummv_stock,
    .reference = gesummv_reference,
    .naive = {.launch = gesummv_naive},
    .tuned = {.launch = gesummv_tuned},
};
#undef DATA
#endif
