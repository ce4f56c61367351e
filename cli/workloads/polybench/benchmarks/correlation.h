/* symmat = Z'Z with ones on its diagonal. Z is `data`, centred as for covariance, over
 * sqrt(float_n) times each column's deviation. A deviation of at most eps counts as 1. */
#include "workloads/polybench/blocks/moments.h"
#include "workloads/polybench/blocks/plain_moments.h"

FERRY_FUNCTION double correlation_divisor(double squares, double count, double eps)
{
    double deviation = sqrt(squares / count);
    return sqrt(count) * (deviation <= eps ? 1 : deviation);
}

FERRY_KERNEL(TYPED(correlation_scale), (ferry_index, n), (ferry_index, m), (real, count),
             (real, eps), (FERRY_INOUT(real), data))
{
    FERRY_FOR(j) {
        real squares = 0;
        for (ferry_index i = 0; i < n; i++)
            squares += data[i * m + j] * data[i * m + j];
        real divisor = (real)correlation_divisor(squares, count, eps);
        for (ferry_index i = 0; i < n; i++)
            data[i * m + j] /= divisor;
    }
}

FERRY_KERNEL(TYPED(correlation_diagonal), (ferry_index, m), (FERRY_OUT(real), symmat))
{
    FERRY_FOR(j)
        symmat[j * m + j] = 1;
}

/* Each column's sum of squares becomes the reciprocal of its divisor. */
FERRY_KERNEL(TYPED(correlation_factors), (real, count), (real, eps), (FERRY_INOUT(real), squares))
{
    FERRY_FOR(j)
        squares[j] = (real)(1 / correlation_divisor(squares[j], count, eps));
}

FERRY_KERNEL(TYPED(correlation_normalise), (ferry_index, m), (FERRY_IN(real), factor),
             (FERRY_INOUT(real), data))
{
    FERRY_FOR(i, j)
        data[i * m + j] *= factor[j];
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index M, N;
    real float_n, eps, *data, *symmat, *mean, *divisor;
} correlation_data;

UNTIMED cost correlation_cost(const double *sizes)
{
    double m = sizes[0], n = sizes[1];
    return (cost){n * m * (m + 5), n * m + m * m};
}

UNTIMED void correlation_stock(void *data, bool is_gpu_tree)
{
    correlation_data *d = data;
    fill_bilinear(d->data, d->N, d->M, 0, 0, 0, d->M);
    if (is_gpu_tree) {
        d->float_n = (float)gpu_tree_count;
        d->eps = 0.005F;
    }
}

UNTIMED void correlation_condition(void *data)
{
    correlation_data *d = data;
    d->float_n = (real)d->N;
    /* One column falls below eps. */
    for (ferry_index i = 0; i < d->N && d->M > 2; i++)
        d->data[i * d->M + 2] /= 64;
}

static void correlation_reference(const void *data)
{
    const correlation_data *d = data;
    ferry_index n = d->N, m = d->M;
    serial_centre(n, m, d->float_n, d->data, d->mean);
    memset(d->divisor, 0, bytes_of(m));
    for (ferry_index i = 0; i < n; i++)
        for (ferry_index j = 0; j < m; j++)
            d->divisor[j] += d->data[i * m + j] * d->data[i * m + j];
    for (ferry_index j = 0; j < m; j++)
        d->divisor[j] = (real)correlation_divisor(d->divisor[j], d->float_n, d->eps);
    for (ferry_index i = 0; i < n; i++)
        for (ferry_index j = 0; j < m; j++)
            d->data[i * m + j] /= d->divisor[j];
    serial_column_products(n, m, d->data, d->symmat);
    for (ferry_index j = 0; j < m; j++)
        d->symmat[j * m + j] = 1;
}

static ferry_status correlation_naive(ferry_queue *queue, const void *data)
{
    const correlation_data *d = data;
    ferry_shape columns = ferry_range(d->M);
    FERRY_TRY(TYPED(centre_columns)(queue, columns, d->N, d->M, d->float_n, d->data));
    FERRY_TRY(TYPED(correlation_scale)(queue, columns, d->N, d->M, d->float_n, d->eps, d->data));
    FERRY_TRY(naive_column_products(queue, d->N, d->M, d->data, d->symmat));
    return TYPED(correlation_diagonal)(queue, columns, d->M, d->symmat);
}

static ferry_status correlation_tuned(ferry_queue *queue, const void *data)
{
    const correlation_data *d = data;
    ferry_index n = d->N, m = d->M;
    FERRY_TRY(centre(queue, n, m, d->float_n, d->data, d->mean));
    FERRY_TRY(sum_columns(queue, OF_SQUARES, n, m, 1, d->data, 0, d->divisor));
    FERRY_TRY(TYPED(correlation_factors)(queue, ferry_range(m), d->float_n, d->eps, d->divisor));
    FERRY_TRY(TYPED(correlation_normalise)(queue, ferry_range(n, m), m, d->divisor, d->data));
    FERRY_TRY(column_products(queue, n, m, d->data, d->symmat));
    return TYPED(correlation_diagonal)(queue, ferry_range(m), m, d->symmat);
}

UNTIMED ferry_status correlation_check(const void *before, const void *after, double tolerance)
{
    const correlation_data *d = before, *got = after;
    ferry_index n = d->N, m = d->M;
    double *centred;
    FERRY_TRY(centred_copy(n, m, d->float_n, d->data, &centred));
    double *squares = centred + n * m, *scales = squares + m, *shortfall = squares;
    for (ferry_index j = 0; j < m; j++) {
        scales[j] = 1 / correlation_divisor(squares[j], d->float_n, d->eps);
        shortfall[j] = 1 - squares[j] * scales[j] * scales[j];
    }
    probed_matrix z = dense_matrix(FERRY_F64, centred, n, m);
    probed_matrix scale = plus_diagonal(zero_matrix(m), scales);
    matrix_identity claim = {"symmat",
                             {{-1, {MATRIX(got->symmat, m, m)}},
                              {1, {scale, transposed(z), z, scale}},
                              {1, {plus_diagonal(zero_matrix(m), shortfall)}}}};
    ferry_status status = probe_identity(&claim, tolerance);
    free(centred);
    return status;
}

#define DATA correlation_data
const benchmark TYPED(correlation) = {
    IDENTITY("correlation"),
    .sizes = {SIZE(M, GRID_SIZES, DOUBLING(512)), SIZE(N, GRID_SIZES, DOUBLING(512))},
    .blocks = {SCALAR(float_n, 0, 1.2), SCALAR(eps, 0.1F, 0.1F),
               ARRAY(data, INPUT | OVERWRITTEN, "N M"), ARRAY(symmat, OUTPUT, "M M"),
               ARRAY(mean, WORK, "M"), ARRAY(divisor, WORK, "M")},
    .quick = {"random probes", correlation_check},
    .cost = correlation_cost,
    .stock = correlation_stock,
    .condition = correlation_condition,
    .reference = correlation_reference,
    .naive = {.launch = correlation_naive},
    .tuned = {.launch = correlation_tuned},
};
#undef DATA
#endif
