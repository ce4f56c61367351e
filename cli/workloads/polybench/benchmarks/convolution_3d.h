/* A filter of A over eleven offsets, into the interior of B. */
#include "workloads/polybench/blocks/quads.h"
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

enum { CONV3D_LANES = 256 };

/* A team's part of the grid, and the number of such boxes in a plane. */
typedef struct {
    int planes, rows, quads;
    ferry_index down, across;
} conv3d_box;

/* The filter for the quad at column k, in `count` planes after the one that `a` and `b` point into.
 * Each plane of A is read once: it finishes the plane of B before it, and adds to the next two. */
FERRY_FORCE_INLINE void conv3d_pencil(FERRY_GLOBAL const real *a, FERRY_GLOBAL real *b, int count,
                                      ferry_index plane, ferry_index row, ferry_index k,
                                      bool is_aligned)
{
    uint32_t exists = bits_within(span_of(0, row), k, QUAD),
             inner = bits_within(span_of(1, row - 1), k, QUAD);
    bool has_right = k + QUAD < row;
    quad next_done = FERRY_SPLAT(quad, 0), begun = next_done;
    for (int p = 0; p < count + 2; p++, a += plane, b += plane) {
        if (p <= count)
            FERRY_PREFETCH(a + plane);
        quad up = is_aligned ? FERRY_LOAD(quad, a - row) : load_cells(a - row, exists);
        quad own = is_aligned ? FERRY_LOAD(quad, a) : load_cells(a, exists);
        quad down = is_aligned ? FERRY_LOAD(quad, a + row) : load_cells(a + row, exists);
        quad up_left = lefts(k > 0 ? a[-row - 1] : 0, up);
        quad up_right = rights(up, has_right ? a[QUAD - row] : 0);
        quad right = rights(own, has_right ? a[QUAD] : 0);
        quad down_right = rights(down, has_right ? a[QUAD + row] : 0);
        quad done = next_done + (real)21 * up_left + (real)4 * up_right + (real)7 * right +
                    (real)10 * down_right;
        next_done = begun - (real)3 * up + (real)6 * own - (real)9 * down;
        begun = (real)2 * up_right - up_left + (real)5 * right - (real)8 * down_right;
        if (p >= 2 && is_aligned && inner == WHOLE_QUAD)
            FERRY_STORE_STREAMING(quad, b - plane, done);
        else if (p >= 2)
            store_cells(b - plane, inner, done);
    }
}

/* For GPUs. Neighbouring rows of a box share cache lines. */
FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(conv3d_boxes), CONV3D_LANES, (ferry_index, planes), (ferry_index, rows),
                   (ferry_index, cols), (conv3d_box, box), (FERRY_IN(real), a),
                   (FERRY_OUT(real), b))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        ferry_index front = team / box.across / box.down * box.planes;
        ferry_index top = 1 + team / box.across % box.down * box.rows;
        int count = (int)lesser(box.planes, planes - 2 - front);
        FERRY_LANES_2D(y, x, box.quads) {
            ferry_index j = top + y, k = (team % box.across * box.quads + x) * QUAD;
            ferry_index at = (front * rows + j) * cols + k;
            if (j >= rows - 1 || k >= cols - 1)
                continue;
            if (cols % QUAD == 0)
                conv3d_pencil(a + at, b + at, count, rows * cols, cols, k, true);
            else
                conv3d_pencil(a + at, b + at, count, rows * cols, cols, k, false);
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

FERRY_TUNABLE(conv3d_depth, 4, 8, 16, 32);
FERRY_TUNABLE(conv3d_quads, 16, 32, 64, 128);

static ferry_status conv3d_in_boxes(ferry_queue *queue, const conv3d_data *d)
{
    const char *name = TUNED_AS("convolution-3d");
    ferry_index cells = d->NI * d->NJ * d->NK;
    int depth = ferry_tuned(queue, name, &conv3d_depth, cells, 8);
    int quads = ferry_tuned(queue, name, &conv3d_quads, cells, 32), rows = CONV3D_LANES / quads;
    conv3d_box box = {depth, rows, quads, divide_up(d->NJ - 2, rows),
                      divide_up(d->NK - 1, quads * QUAD)};
    ferry_shape teams =
        ferry_teams(divide_up(d->NI - 2, depth) * box.down * box.across, FERRY_AUTO);
    return TYPED(conv3d_boxes)(queue, teams, d->NI, d->NJ, d->NK, box, d->A, d->B);
}

static ferry_status conv3d_tuned(ferry_queue *queue, const void *data)
{
    const conv3d_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    if (device->device_class == FERRY_GPU)
        return conv3d_in_boxes(queue, d);
    ferry_index plane = d->NJ * d->NK, reach = plane + d->NK + 1;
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
