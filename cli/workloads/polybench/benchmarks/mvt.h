/* x1 += A y1 and x2 += A'y2. */
#include "workloads/polybench/blocks/matvec.h"
#include "workloads/polybench/blocks/plain_matvec.h"
#include "workloads/polybench/blocks/serial_rows.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real *A, *x1, *x2, *y1, *y2;
    matvec_work work;
} mvt_data;

UNTIMED cost mvt_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){4 * n * n, n * (n + 6)};
}

UNTIMED void mvt_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    mvt_data *d = data;
    fill_bilinear(d->A, d->N, d->N, 0, 0, 0, d->N);
    fill_linear(d->x1, d->N, 1, 0, d->N);
    fill_linear(d->x2, d->N, 1, 1, d->N);
    fill_linear(d->y1, d->N, 1, 3, d->N);
    fill_linear(d->y2, d->N, 1, 4, d->N);
}

static void mvt_reference(const void *data)
{
    const mvt_data *d = data;
    for (ferry_index i = 0; i < d->N; i++)
        d->x1[i] += serial_dot(d->N, d->A + i * d->N, d->y1);
    for (ferry_index i = 0; i < d->N; i++)
        serial_axpy(d->N, d->y2[i], d->A + i * d->N, d->x2);
}

static ferry_status mvt_naive(ferry_queue *queue, const void *data)
{
    const mvt_data *d = data;
    FERRY_TRY(naive_matvec(queue, d->N, d->N, 1, d->A, d->y1, 1, d->x1));
    return naive_transposed_matvec(queue, d->N, d->N, 1, d->A, d->y2, 1, d->x2);
}

UNTIMED void mvt_plan_tuned(workspace *space, void *data)
{
    mvt_data *d = data;
    plan_matvec(space, &d->work, d->N, d->N);
}

static ferry_status mvt_tuned(ferry_queue *queue, const void *data)
{
    const mvt_data *d = data;
    return both_matvecs(queue, &d->work, d->A, d->y1, d->y2, 1, d->x1, d->x2);
}

#define DATA mvt_data
const benchmark TYPED(mvt) = {
    IDENTITY("mvt"),
    .sizes = {SIZE(N, VECTOR_SIZES, DOUBLING(1024))},
    .blocks = {ARRAY(A, INPUT, "N N"), ARRAY(x1, UPDATED, "N"), ARRAY(x2, UPDATED, "N"),
               ARRAY(y1, INPUT, "N"), ARRAY(y2, INPUT, "N")},
    .dump = {.arrays = {"x1 x2"}, .is_interleaved = true, .lacks_last_break = true},
    .cost = mvt_cost,
    .stock = mvt_stock,
    .reference = mvt_reference,
    .naive = {.launch = mvt_naive},
    .tuned = {.launch = mvt_tuned, .plan = mvt_plan_tuned},
};
#undef DATA
#endif
