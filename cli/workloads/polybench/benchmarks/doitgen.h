/* Each row A[r][q] becomes its product with C4. */
#include "workloads/polybench/blocks/plain_product.h"
#include "workloads/polybench/blocks/product.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NR, NQ, NP;
    real *A, *C4, *row, *sum;
    ferry_index batch_rows;
} doitgen_data;

UNTIMED cost doitgen_cost(const double *sizes)
{
    double rows = sizes[0] * sizes[1], np = sizes[2];
    return (cost){2 * rows * np * np, 2 * rows * np + np * np};
}

UNTIMED void doitgen_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    doitgen_data *d = data;
    for (ferry_index r = 0; r < d->NR; r++)
        for (ferry_index q = 0; q < d->NQ; q++)
            fill_linear(d->A + (r * d->NQ + q) * d->NP, d->NP, 1, (double)(r * q), d->NP);
    fill_bilinear(d->C4, d->NP, d->NP, 0, 0, 0, d->NP);
}

static void doitgen_reference(const void *data)
{
    const doitgen_data *d = data;
    for (ferry_index i = 0; i < d->NR * d->NQ; i++) {
        serial_product(1, d->NP, d->NP, 1, d->A + i * d->NP, d->C4, 0, d->row);
        memcpy(d->A + i * d->NP, d->row, bytes_of(d->NP));
    }
}

UNTIMED void doitgen_plan_naive(workspace *space, void *data)
{
    doitgen_data *d = data;
    RESERVE(space, d->sum, d->NR * d->NQ * d->NP);
}

static ferry_status doitgen_naive(ferry_queue *queue, const void *data)
{
    const doitgen_data *d = data;
    FERRY_TRY(naive_product(queue, d->NR * d->NQ, d->NP, d->NP, 1, d->A, d->C4, 0, d->sum));
    return ferry_copy(queue, d->A, d->sum, bytes_of(d->NR * d->NQ * d->NP));
}

/* A CPU copies each batch back from its cache. A GPU needs long batches to stay full. */
UNTIMED void doitgen_plan_tuned(workspace *space, void *data)
{
    doitgen_data *d = data;
    ferry_index unit_elements = space->device->device_class == FERRY_CPU ? 1 << 17 : 1 << 20;
    ferry_index batch = divide_up(unit_elements, d->NP) * space->device->compute_units;
    d->batch_rows = lesser(batch, d->NR * d->NQ);
    RESERVE(space, d->sum, d->batch_rows * d->NP);
}

static ferry_status doitgen_tuned(ferry_queue *queue, const void *data)
{
    const doitgen_data *d = data;
    ferry_index n = d->NP;
    for (ferry_index first = 0; first < d->NR * d->NQ; first += d->batch_rows) {
        ferry_index rows = lesser(d->batch_rows, d->NR * d->NQ - first);
        FERRY_TRY(product(queue, rows, n, n, 1, d->A + first * n, d->C4, 0, d->sum));
        FERRY_TRY(ferry_copy(queue, d->A + first * n, d->sum, bytes_of(rows * n)));
    }
    return FERRY_OK;
}

UNTIMED ferry_status doitgen_check(const void *before, const void *after, double tolerance)
{
    const doitgen_data *d = before, *got = after;
    ferry_index rows = d->NR * d->NQ;
    matrix_identity claim = {"A",
                             {{-1, {MATRIX(got->A, rows, d->NP)}},
                              {1, {MATRIX(d->A, rows, d->NP), MATRIX(d->C4, d->NP, d->NP)}}}};
    return probe_identity(&claim, tolerance);
}

#define DATA doitgen_data
const benchmark TYPED(doitgen) = {
    IDENTITY("doitgen"),
    .sizes = {SIZE(NR, {10, 32, 128, 256, 1000}, DOUBLING(32)),
              SIZE(NQ, {10, 32, 128, 256, 1000}, DOUBLING(32)),
              SIZE(NP, {10, 32, 128, 256, 1000}, DOUBLING(32))},
    .blocks = {ARRAY(A, UPDATED, "NR NQ NP"), ARRAY(C4, INPUT, "NP NP"), ARRAY(row, WORK, "NP")},
    .dump = {.counter = {COUNT_FIRST_INDEX, COUNT_FIRST_INDEX}},
    .quick = {"random probes", doitgen_check},
    .naive = {.launch = doitgen_naive, .plan = doitgen_plan_naive},
    .tuned = {.launch = doitgen_tuned, .plan = doitgen_plan_tuned},
    .cost = doitgen_cost,
    .stock = doitgen_stock,
    .reference = doitgen_reference,
};
#undef DATA
#endif
