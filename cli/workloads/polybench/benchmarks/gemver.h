/* In order: A += u1 v1' + u2 v2', x += beta A'y + z, and w += alpha A x. */
#include "workloads/polybench/blocks/matvec.h"
#include "workloads/polybench/blocks/plain_matvec.h"
#include "workloads/polybench/blocks/serial_rows.h"

FERRY_KERNEL(TYPED(gemver_update), (ferry_index, n), (FERRY_IN(real), u1), (FERRY_IN(real), v1),
             (FERRY_IN(real), u2), (FERRY_IN(real), v2), (FERRY_INOUT(real), a))
{
    FERRY_FOR(i, j)
        a[i * n + j] += u1[i] * v1[j] + u2[i] * v2[j];
}

FERRY_KERNEL(TYPED(gemver_add), (FERRY_IN(real), z), (FERRY_INOUT(real), x))
{
    FERRY_FOR(i)
        x[i] += z[i];
}

enum { GEMVER_ROWS = 8 };

/* Updates `count` elements down a column, and gives the sum of their products with y. All loads
 * come first, so that they overlap. */
FERRY_FORCE_INLINE real gemver_column(int count, FERRY_GLOBAL real *a, ferry_index n,
                                      FERRY_GLOBAL const real *u1, real v1,
                                      FERRY_GLOBAL const real *u2, real v2,
                                      FERRY_GLOBAL const real *y)
{
    real updated[GEMVER_ROWS], sum = 0;
    FERRY_UNROLL
    for (int r = 0; r < count; r++)
        updated[r] = a[r * n] + (u1[r] * v1 + u2[r] * v2);
    FERRY_UNROLL
    for (int r = 0; r < count; r++) {
        a[r * n] = updated[r];
        sum += updated[r] * y[r];
    }
    return sum;
}

/* Each band leaves its part of A'y in its row of `sums`. */
FERRY_KERNEL(TYPED(gemver_update_and_sum), (matvec_grid, grid), (FERRY_IN(real), u1),
             (FERRY_IN(real), v1), (FERRY_IN(real), u2), (FERRY_IN(real), v2), (FERRY_IN(real), y),
             (FERRY_INOUT(real), a), (FERRY_OUT(real), sums))
{
    FERRY_TEAMS(team) {
        matvec_share share = matvec_share_of(grid, team);
        ferry_index n = grid.cols, i = share.top, right = share.left + share.width;
        FERRY_GLOBAL real *band_sums = sums + share.first_sum - share.left;
        FERRY_TEAM_FOR(j, share.left, right)
            band_sums[j] = 0;
        for (; i + GEMVER_ROWS <= share.bottom; i += GEMVER_ROWS) {
            FERRY_TEAM_FOR(j, share.left, right)
                band_sums[j] += gemver_column(GEMVER_ROWS, a + i * n + j, n, u1 + i, v1[j], u2 + i,
                                              v2[j], y + i);
        }
        for (; i < share.bottom; i++) {
            FERRY_TEAM_FOR(j, share.left, right)
                band_sums[j] +=
                    gemver_column(1, a + i * n + j, n, u1 + i, v1[j], u2 + i, v2[j], y + i);
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index N;
    real alpha, beta, *A, *u1, *v1, *u2, *v2, *w, *x, *y, *z;
    matvec_work work;
} gemver_data;

UNTIMED cost gemver_cost(const double *sizes)
{
    double n = sizes[0];
    return (cost){8 * n * n, 2 * n * n + 10 * n};
}

UNTIMED void gemver_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    gemver_data *d = data;
    ferry_index last = d->N - 1;
    fill_bilinear(d->A, d->N, d->N, 0, 0, 0, d->N);
    fill_linear(d->u1, d->N, 1, 0, 1);
    d->u2[last] = (real)1 / 2;
    d->v1[last] = (real)1 / 4;
    d->v2[last] = (real)1 / 6;
    d->y[last] = (real)1 / 8;
    d->z[last] = (real)1 / 9;
}

static void gemver_reference(const void *data)
{
    const gemver_data *d = data;
    ferry_index n = d->N;
    for (ferry_index i = 0; i < n; i++) {
        real u1 = d->u1[i], u2 = d->u2[i];
        for (ferry_index j = 0; j < n; j++)
            d->A[i * n + j] += u1 * d->v1[j] + u2 * d->v2[j];
    }
    for (ferry_index i = 0; i < n; i++)
        serial_axpy(n, d->beta * d->y[i], d->A + i * n, d->x);
    serial_axpy(n, 1, d->z, d->x);
    for (ferry_index i = 0; i < n; i++)
        d->w[i] += d->alpha * serial_dot(n, d->A + i * n, d->x);
}

static ferry_status gemver_naive(ferry_queue *queue, const void *data)
{
    const gemver_data *d = data;
    ferry_index n = d->N;
    FERRY_TRY(TYPED(gemver_update)(queue, ferry_range(n, n), n, d->u1, d->v1, d->u2, d->v2, d->A));
    FERRY_TRY(naive_transposed_matvec(queue, n, n, d->beta, d->A, d->y, 1, d->x));
    FERRY_TRY(TYPED(gemver_add)(queue, ferry_range(n), d->z, d->x));
    return naive_matvec(queue, n, n, d->alpha, d->A, d->x, 1, d->w);
}

UNTIMED void gemver_plan_tuned(workspace *space, void *data)
{
    gemver_data *d = data;
    plan_matvec(space, &d->work, d->N, d->N);
}

FERRY_TUNABLE(gemver_strip, 256, 512, 1024, 4096, 65536);
FERRY_TUNABLE(gemver_teams_per_unit, 1, 4, 8, 16, 64);

/* The second pass needs all of x, so A is read twice. */
static ferry_status gemver_tuned(ferry_queue *queue, const void *data)
{
    const gemver_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    bool is_cpu = device->device_class == FERRY_CPU;
    ferry_index n = d->N;
    int strip = ferry_tuned(queue, TUNED_AS("gemver"), &gemver_strip, n * n, is_cpu ? 65536 : 256);
    ferry_index per_unit =
        ferry_tuned(queue, TUNED_AS("gemver"), &gemver_teams_per_unit, n * n, is_cpu ? 1 : 64);
    matvec_grid grid =
        cut_matrix(device, &d->work, GIVEN_WEIGHTS, strip, per_unit * device->compute_units);
    FERRY_TRY(
        TYPED(gemver_update_and_sum)(queue, ferry_teams(bands_of(grid) * grid.strips, FERRY_AUTO),
                                     grid, d->u1, d->v1, d->u2, d->v2, d->y, d->A, d->work.sums));
    FERRY_TRY(sum_columns(queue, OF_ELEMENTS, bands_of(grid), n, d->beta, d->work.sums, 1, d->x));
    FERRY_TRY(TYPED(gemver_add)(queue, ferry_range(n), d->z, d->x));
    return real_gemv(queue, FERRY_NO_TRANSPOSE, n, n, d->alpha, d->A, n, d->x, 1, 1, d->w, 1);
}

#define DATA gemver_data
const benchmark TYPED(gemver) = {
    IDENTITY("gemver"),
    .sizes = {SIZE(N, VECTOR_SIZES, DOUBLING(1024))},
    .blocks = {SCALAR(alpha, 1.5, 43532), SCALAR(beta, 1.25, 12313),
               ARRAY(A, INPUT | OVERWRITTEN, "N N"), ARRAY(u1, INPUT, "N"), ARRAY(v1, INPUT, "N"),
               ARRAY(u2, INPUT, "N"), ARRAY(v2, INPUT, "N"), ARRAY(w, UPDATED, "N"),
               ARRAY(x, INPUT | OVERWRITTEN, "N"), ARRAY(y, INPUT, "N"), ARRAY(z, INPUT, "N")},
    .dump = {.lacks_last_break = true},
    .cost = gemver_cost,
    .stock = gemver_stock,
    .reference = gemver_reference,
    .naive = {.launch = gemver_naive},
    .tuned = {.launch = gemver_tuned, .plan = gemver_plan_tuned},
};
#undef DATA
#endif
