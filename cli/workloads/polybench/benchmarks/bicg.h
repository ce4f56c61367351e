/* s = A'r and q = A p. */
#include "workloads/polybench/blocks/matvec.h"
#include "workloads/polybench/blocks/plain_matvec.h"
#include "workloads/polybench/blocks/serial_rows.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NX, NY;
    real *A, *p, *r, *s, *q;
    matvec_work work;
} bicg_data;

UNTIMED cost bicg_cost(const double *sizes)
{
    double nx = sizes[0], ny = sizes[1];
    return (cost){4 * nx * ny, nx * ny + 2 * (nx + ny)};
}

UNTIMED void bicg_stock(void *data, bool is_gpu_tree)
{
    bicg_data *d = data;
    fill_bilinear(d->A, d->NX, d->NY, 0, !is_gpu_tree, 0, d->NX);
    fill_linear(d->p, d->NY, stock_pi, 0, 1);
    fill_linear(d->r, d->NX, stock_pi, 0, 1);
}

static void bicg_reference(const void *data)
{
    const bicg_data *d = data;
    memset(d->s, 0, bytes_of(d->NY));
    for (ferry_index i = 0; i < d->NX; i++) {
        serial_axpy(d->NY, d->r[i], d->A + i * d->NY, d->s);
        d->q[i] = serial_dot(d->NY, d->A + i * d->NY, d->p);
    }
}

static ferry_status bicg_naive(ferry_queue *queue, const void *data)
{
    const bicg_data *d = data;
    FERRY_TRY(naive_transposed_matvec(queue, d->NX, d->NY, 1, d->A, d->r, 0, d->s));
    return naive_matvec(queue, d->NX, d->NY, 1, d->A, d->p, 0, d->q);
}

UNTIMED void bicg_plan_tuned(workspace *space, void *data)
{
    bicg_data *d = data;
    plan_matvec(space, &d->work, d->NX, d->NY);
}

static ferry_status bicg_tuned(ferry_queue *queue, const void *data)
{
    const bicg_data *d = data;
    return both_matvecs(queue, &d->work, d->A, d->p, d->r, 0, d->q, d->s);
}

#define DATA bicg_data
const benchmark TYPED(bicg) = {
    IDENTITY("bicg"),
    .sizes = {SIZE(NX, VECTOR_SIZES, DOUBLING(1024)), SIZE(NY, VECTOR_SIZES, DOUBLING(1024))},
    .blocks = {ARRAY(A, INPUT, "NX NY"), ARRAY(p, INPUT, "NY"), ARRAY(r, INPUT, "NX"),
               ARRAY(s, OUTPUT, "NY"), ARRAY(q, OUTPUT, "NX")},
    .dump = {.arrays = {"s q"}},
    .cost = bicg_cost,
    .stock = bicg_stock,
    .reference = bicg_reference,
    .naive = {.launch = bicg_naive},
    .tuned = {.launch = bicg_tuned, .plan = bicg_plan_tuned},
};
#undef DATA
#endif
