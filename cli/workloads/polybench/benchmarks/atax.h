/* y = A'(A x). */
#include "workloads/polybench/blocks/matvec.h"
#include "workloads/polybench/blocks/plain_matvec.h"
#include "workloads/polybench/blocks/serial_rows.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NX, NY;
    real *A, *x, *y, *Ax;
    matvec_work work;
} atax_data;

UNTIMED cost atax_cost(const double *sizes)
{
    double nx = sizes[0], ny = sizes[1];
    return (cost){4 * nx * ny, nx * ny + 2 * ny};
}

UNTIMED void atax_stock(void *data, bool is_gpu_tree)
{
    atax_data *d = data;
    fill_bilinear(d->A, d->NX, d->NY, 0, !is_gpu_tree, 0, d->NX);
    fill_linear(d->x, d->NY, stock_pi, 0, 1);
}

static void atax_reference(const void *data)
{
    const atax_data *d = data;
    memset(d->y, 0, bytes_of(d->NY));
    for (ferry_index i = 0; i < d->NX; i++) {
        const real *row = d->A + i * d->NY;
        serial_axpy(d->NY, serial_dot(d->NY, row, d->x), row, d->y);
    }
}

static ferry_status atax_naive(ferry_queue *queue, const void *data)
{
    const atax_data *d = data;
    FERRY_TRY(naive_matvec(queue, d->NX, d->NY, 1, d->A, d->x, 0, d->Ax));
    return naive_transposed_matvec(queue, d->NX, d->NY, 1, d->A, d->Ax, 0, d->y);
}

UNTIMED void atax_plan_tuned(workspace *space, void *data)
{
    atax_data *d = data;
    plan_matvec(space, &d->work, d->NX, d->NY);
}

static ferry_status atax_tuned(ferry_queue *queue, const void *data)
{
    const atax_data *d = data;
    return chained_matvecs(queue, &d->work, d->A, d->x, d->Ax, d->y);
}

#define DATA atax_data
const benchmark TYPED(atax) = {
    IDENTITY("atax"),
    .sizes = {SIZE(NX, VECTOR_SIZES, DOUBLING(1024)), SIZE(NY, VECTOR_SIZES, DOUBLING(1024))},
    .blocks = {ARRAY(A, INPUT, "NX NY"), ARRAY(x, INPUT, "NY"), ARRAY(y, OUTPUT, "NY"),
               ARRAY(Ax, WORK, "NX")},
    .cost = atax_cost,
    .stock = atax_stock,
    .reference = atax_reference,
    .naive = {.launch = atax_naive},
    .tuned = {.launch = atax_tuned, .plan = atax_plan_tuned},
};
#undef DATA
#endif
