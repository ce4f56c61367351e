/* symmat = Z'Z, where Z is `data` less each column's sum over float_n. Nothing divides it. */
#include "workloads/polybench/blocks/moments.h"
#include "workloads/polybench/blocks/plain_moments.h"

#if FERRY_HOST_CODE
typedef struct {
    ferry_index M, N;
    real float_n, *data, *symmat, *mean;
} covariance_data;

UNTIMED cost covariance_cost(const double *sizes)
{
    double m = sizes[0], n = sizes[1];
    return (cost){n * m * (m + 3), n * m + m * m};
}

UNTIMED void covariance_stock(void *data, bool is_gpu_tree)
{
    covariance_data *d = data;
    fill_bilinear(d->data, d->N, d->M, 0, 0, 0, d->M);
    if (is_gpu_tree)
        d->float_n = (real)gpu_tree_count;
}

UNTIMED void covariance_condition(void *data)
{
    covariance_data *d = data;
    d->float_n = (real)d->N;
}

static void covariance_reference(const void *data)
{
    const covariance_data *d = data;
    serial_centre(d->N, d->M, d->float_n, d->data, d->mean);
    serial_column_products(d->N, d->M, d->data, d->symmat);
}

static ferry_status covariance_naive(ferry_queue *queue, const void *data)
{
    const covariance_data *d = data;
    FERRY_TRY(TYPED(centre_columns)(queue, ferry_range(d->M), d->N, d->M, d->float_n, d->data));
    return naive_column_products(queue, d->N, d->M, d->data, d->symmat);
}

static ferry_status covariance_tuned(ferry_queue *queue, const void *data)
{
    const covariance_data *d = data;
    FERRY_TRY(centre(queue, d->N, d->M, d->float_n, d->data, d->mean));
    return column_products(queue, d->N, d->M, d->data, d->symmat);
}

UNTIMED ferry_status covariance_check(const void *before, const void *after, double tolerance)
{
    const covariance_data *d = before, *got = after;
    double *centred;
    FERRY_TRY(centred_copy(d->N, d->M, d->float_n, d->data, &centred));
    probed_matrix z = dense_matrix(FERRY_F64, centred, d->N, d->M);
    matrix_identity claim = {"symmat",
                             {{-1, {MATRIX(got->symmat, d->M, d->M)}}, {1, {transposed(z), z}}}};
    ferry_status status = probe_identity(&claim, tolerance);
    free(centred);
    return status;
}

#define DATA covariance_data
const benchmark TYPED(covariance) = {
    IDENTITY("covariance"),
    .sizes = {SIZE(M, GRID_SIZES, DOUBLING(512)), SIZE(N, GRID_SIZES, DOUBLING(512))},
    .blocks = {SCALAR(float_n, 0, 1.2), ARRAY(data, INPUT | OVERWRITTEN, "N M"),
               ARRAY(symmat, OUTPUT, "M M"), ARRAY(mean, WORK, "M")},
    .quick = {"random probes", covariance_check},
    .cost = covariance_cost,
    .stock = covariance_stock,
    .condition = covariance_condition,
    .reference = covariance_reference,
    .naive = {.launch = covariance_naive},
    .tuned = {.launch = covariance_tuned},
};
#undef DATA
#endif
