/* A 3 x 3 filter of A, into the interior of B. */
#include "workloads/polybench/blocks/streamed.h"

FERRY_FORCE_INLINE real conv2d_at(FERRY_GLOBAL const real *a, ferry_index row)
{
    return (real)0.2 * a[-row - 1] + (real)0.5 * a[-row] - (real)0.8 * a[-row + 1] -
           (real)0.3 * a[-1] + (real)0.6 * a[0] - (real)0.9 * a[1] + (real)0.4 * a[row - 1] +
           (real)0.7 * a[row] + (real)0.1 * a[row + 1];
}

FERRY_KERNEL(TYPED(conv2d_points), (ferry_index, n), (FERRY_IN(real), a), (FERRY_OUT(real), b))
{
    FERRY_FOR(i, j)
        b[i * n + j] = conv2d_at(a + i * n + j, n);
}

enum { CONV2D_ROWS = 8 };

/* For GPUs: a lane takes several rows of a column, which share most of their loads. Compilers
 * spread those loads among the arithmetic, so prefetches start them all at once. */
FERRY_FOR_GPUS
FERRY_KERNEL(TYPED(conv2d_strips), (ferry_index, m), (ferry_index, n), (FERRY_IN(real), a),
             (FERRY_OUT(real), b))
{
    FERRY_FOR(strip, j) {
        ferry_index top = 1 + strip * CONV2D_ROWS, at = top * n + j;
        if (j == 0 || j == n - 1)
            continue;
        if (top + CONV2D_ROWS < m) {
            real results[CONV2D_ROWS];
            FERRY_UNROLL
            for (int r = 1; r <= CONV2D_ROWS; r++)
                FERRY_PREFETCH(a + at + r * n);
            FERRY_UNROLL
            for (int r = 0; r < CONV2D_ROWS; r++)
                results[r] = conv2d_at(a + at + r * n, n);
            FERRY_UNROLL
            for (int r = 0; r < CONV2D_ROWS; r++)
                FERRY_STORE_STREAMING(real, b + at + r * n, results[r]);
        } else {
            for (; at < (m - 1) * n; at += n)
                b[at] = conv2d_at(a + at, n);
        }
    }
}

FERRY_SIZED_KERNEL(TYPED(conv2d_streamed), 1, (flat_grid, g), (FERRY_IN(real), a),
                   (FERRY_OUT(real), b))
{
    FERRY_SCRATCH(real, chunk, CHUNK);
    FERRY_TEAMS(team) {
        FERRY_SINGLE
        {
            for (chunk_walk walk = start_walk(g, team); walk.start < walk.end;) {
                span cells = chunk_cells(g, walk);
                prefetch_input(g, walk, a);
                for (ferry_index at = cells.first; at < cells.end; at++)
                    chunk[at - walk.start] = conv2d_at(a + at, g.cols);
                stream_chunk(g, &walk, chunk, b);
            }
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ;
    real *A, *B;
} conv2d_data;

UNTIMED cost conv2d_cost(const double *sizes)
{
    return (cost){17 * (sizes[0] - 2) * (sizes[1] - 2), 2 * sizes[0] * sizes[1]};
}

UNTIMED const char *conv2d_broken_rule(const void *data)
{
    const conv2d_data *d = data;
    return d->NI < 3 || d->NJ < 3 ? "NI and NJ must be at least 3, or there is no interior" : NULL;
}

UNTIMED void conv2d_stock(void *data, bool is_gpu_tree)
{
    conv2d_data *d = data;
    if (!is_gpu_tree) {
        for (ferry_index i = 0; i < d->NI; i++)
            fill_linear(d->A + i * d->NJ, d->NJ, 1, (double)i, d->NJ);
        return;
    }
    /* The sequence of a program that never seeds it. */
    srand(1);
    for (ferry_index at = 0; at < d->NI * d->NJ; at++)
        d->A[at] = (real)((double)rand() / RAND_MAX);
}

static void conv2d_reference(const void *data)
{
    const conv2d_data *d = data;
    ferry_index n = d->NJ;
    real *restrict b = d->B;
    for (ferry_index i = 1; i < d->NI - 1; i++)
        for (ferry_index j = 1; j < n - 1; j++)
            b[i * n + j] = conv2d_at(d->A + i * n + j, n);
}

static ferry_status conv2d_naive(ferry_queue *queue, const void *data)
{
    const conv2d_data *d = data;
    return TYPED(conv2d_points)(queue, ferry_bounds(1, d->NI - 1, 1, d->NJ - 1), d->NJ, d->A, d->B);
}

static ferry_status conv2d_tuned(ferry_queue *queue, const void *data)
{
    const conv2d_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    ferry_index m = d->NI, n = d->NJ;
    if (device->device_class == FERRY_GPU)
        return TYPED(conv2d_strips)(queue, ferry_range(divide_up(m - 2, CONV2D_ROWS), n), m, n,
                                    d->A, d->B);
    flat_grid g = {m, n, {n + 1, (m - 1) * n - 1}, device->compute_units};
    return TYPED(conv2d_streamed)(queue, streaming_teams(g), g, d->A, d->B);
}

#define DATA conv2d_data
const benchmark TYPED(convolution_2d) = {
    IDENTITY("convolution-2d"),
    .sizes = {SIZE(NI, {64, 1024, 2048, 4096, 8192}, DOUBLING(1024)),
              SIZE(NJ, {64, 1024, 2048, 4096, 8192}, DOUBLING(1024))},
    .blocks = {ARRAY(A, INPUT, "NI NJ"), ARRAY(B, OUTPUT | ZEROED, "NI NJ")},
    .dump = {.counter = {COUNT_FLAT, COUNT_BY_ROWS}},
    .cost = conv2d_cost,
    .broken_rule = conv2d_broken_rule,
    .stock = conv2d_stock,
    .reference = conv2d_reference,
    .naive = {.launch = conv2d_naive},
    .tuned = {.launch = conv2d_tuned},
};
#undef DATA
#endif
