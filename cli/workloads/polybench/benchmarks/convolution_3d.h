/* A filter of A over eleven offsets, into the interior of B. */
#include "workloads/polybench/blocks/streamed.h"

FERRY_FORCE_INLINE real conv3d_at(FERRY_GLOBAL const real *a, ferry_index plane, ferry_index row)
{
    return -a[-plane - row - 1] + 2 * a[-plane - row + 1] + 5 * a[-plane + 1] -
           8 * a[-plane + row + 1] - 3 * a[-row] + 6 * a[0] - 9 * a[row] + 21 * a[plane - row - 1] +
           4 * a[plane - row + 1] + 7 * a[plane + 1] + 10 * a[plane + row + 1];
}

FERRY_KERNEL(TYPED(conv3d_points), (ferry_index, plane), (ferry_index, row), (FERRY_IN(real), a),
             (FERRY_OUT(real), b))
{
    FERRY_FOR(i, j, k)
        b[i * plane + j * row + k] = conv3d_at(a + i * plane + j * row + k, plane, row);
}

enum { CONV3D_BATCH = 8, CONV3D_ROWS = 4, CONV3D_COLS = 64 };

/* The same point of `count` planes. Those of a batch share their loads. */
FERRY_FORCE_INLINE void conv3d_pencil(FERRY_GLOBAL const real *a, FERRY_GLOBAL real *b, int count,
                                      int lead, ferry_index plane, ferry_index row)
{
    for (; count >= CONV3D_BATCH; count -= CONV3D_BATCH, a += CONV3D_BATCH * plane) {
        real results[CONV3D_BATCH];
        FERRY_UNROLL
        for (int p = 0; p < CONV3D_BATCH; p++)
            if (lead && lead + p <= count)
                FERRY_PREFETCH(a + (lead + p) * plane);
        FERRY_UNROLL
        for (int p = 0; p < CONV3D_BATCH; p++)
            results[p] = conv3d_at(a + p * plane, plane, row);
        FERRY_UNROLL
        for (int p = 0; p < CONV3D_BATCH; p++, b += plane)
            FERRY_STORE_STREAMING(real, b, results[p]);
    }
    for (int p = 0; p < count; p++)
        b[p * plane] = conv3d_at(a + p * plane, plane, row);
}

/* For GPUs: a team takes a box of `depth` planes, and several rows, which share cache lines. */
FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(conv3d_boxes), CONV3D_ROWS *CONV3D_COLS, (ferry_index, planes),
                   (ferry_index, rows), (ferry_index, cols), (int, depth), (int, lead),
                   (FERRY_IN(real), a), (FERRY_OUT(real), b))
{
    FERRY_TEAMS(box) {
        FERRY_NO_BARRIERS;
        ferry_index across = divide_up(cols - 1, CONV3D_COLS),
                    down = divide_up(rows - 2, CONV3D_ROWS);
        ferry_index front = 1 + box / across / down * depth;
        ferry_index top = 1 + box / across % down * CONV3D_ROWS, left = box % across * CONV3D_COLS;
        FERRY_LANES_2D(y, x, CONV3D_COLS) {
            ferry_index j = top + y, k = left + x, at = (front * rows + j) * cols + k;
            if (j < rows - 1 && k > 0 && k < cols - 1)
                conv3d_pencil(a + at, b + at, (int)lesser(depth, planes - 1 - front), lead,
                              rows * cols, cols);
        }
    }
}

FERRY_SIZED_KERNEL(TYPED(conv3d_streamed), 1, (flat_grid, g), (FERRY_IN(real), a),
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
                    chunk[at - walk.start] = conv3d_at(a + at, g.rows * g.cols, g.cols);
                stream_chunk(g, &walk, chunk, b);
            }
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index NI, NJ, NK;
    real *A, *B;
} conv3d_data;

UNTIMED cost conv3d_cost(const double *sizes)
{
    double ni = sizes[0], nj = sizes[1], nk = sizes[2];
    return (cost){21 * (ni - 2) * (nj - 2) * (nk - 2), 2 * ni * nj * nk};
}

UNTIMED const char *conv3d_broken_rule(const void *data)
{
    const conv3d_data *d = data;
    bool has_interior = d->NI >= 3 && d->NJ >= 3 && d->NK >= 3;
    return has_interior ? NULL : "NI, NJ and NK must be at least 3, or there is no interior";
}

UNTIMED void conv3d_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    conv3d_data *d = data;
    for (ferry_index i = 0; i < d->NI; i++)
        for (ferry_index j = 0; j < d->NJ; j++)
            for (ferry_index k = 0; k < d->NK; k++)
                d->A[(i * d->NJ + j) * d->NK + k] = (real)(i % 12 + 2 * (j % 7) + 3 * (k % 13));
}

static void conv3d_reference(const void *data)
{
    const conv3d_data *d = data;
    ferry_index row = d->NK, plane = d->NJ * row;
    real *restrict b = d->B;
    for (ferry_index i = 1; i < d->NI - 1; i++)
        for (ferry_index j = 1; j < d->NJ - 1; j++)
            for (ferry_index k = 1; k < row - 1; k++)
                b[i * plane + j * row + k] = conv3d_at(d->A + i * plane + j * row + k, plane, row);
}

static ferry_status conv3d_naive(ferry_queue *queue, const void *data)
{
    const conv3d_data *d = data;
    ferry_shape interior = ferry_bounds(1, d->NI - 1, 1, d->NJ - 1, 1, d->NK - 1);
    return TYPED(conv3d_points)(queue, interior, d->NJ * d->NK, d->NK, d->A, d->B);
}

FERRY_TUNABLE(conv3d_depth, 8, 16, 32, 64, 128);
/* Planes are prefetched from this far ahead on, or with 0 not at all. */
FERRY_TUNABLE(conv3d_lead, 0, 1, 5);

static ferry_status conv3d_tuned(ferry_queue *queue, const void *data)
{
    const conv3d_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    ferry_index plane = d->NJ * d->NK, reach = plane + d->NK + 1;
    if (device->device_class == FERRY_GPU) {
        int depth = ferry_tuned(queue, TUNED_AS("convolution-3d"), &conv3d_depth, d->NI * plane,
                                d->NI * plane > 1 << 23 ? 32 : 8);
        int lead = ferry_tuned(queue, TUNED_AS("convolution-3d"), &conv3d_lead, d->NI * plane, 1);
        ferry_index boxes = divide_up(d->NI - 2, depth) * divide_up(d->NJ - 2, CONV3D_ROWS) *
                            divide_up(d->NK - 1, CONV3D_COLS);
        return TYPED(conv3d_boxes)(queue, ferry_teams(boxes, FERRY_AUTO), d->NI, d->NJ, d->NK,
                                   depth, lead, d->A, d->B);
    }
    flat_grid g = {d->NJ, d->NK, {reach, d->NI * plane - reach}, device->compute_units};
    return TYPED(conv3d_streamed)(queue, streaming_teams(g), g, d->A, d->B);
}

#define DATA conv3d_data
const benchmark TYPED(convolution_3d) = {
    IDENTITY("convolution-3d"),
    .sizes = {SIZE(NI, {64, 128, 192, 256, 384}, {64, 128, 256, 384, 512}),
              SIZE(NJ, {64, 128, 192, 256, 384}, {64, 128, 256, 384, 512}),
              SIZE(NK, {64, 128, 192, 256, 384}, {64, 128, 256, 384, 512})},
    .blocks = {ARRAY(A, INPUT, "NI NJ NK"), ARRAY(B, OUTPUT | ZEROED, "NI NJ NK")},
    .dump = {.counter = {COUNT_FLAT, COUNT_FLAT}},
    .cost = conv3d_cost,
    .broken_rule = conv3d_broken_rule,
    .stock = conv3d_stock,
    .reference = conv3d_reference,
    .naive = {.launch = conv3d_naive},
    .tuned = {.launch = conv3d_tuned},
};
#undef DATA
#endif
