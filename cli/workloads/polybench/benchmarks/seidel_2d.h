/* Each step sweeps A's interior in place, in row-major order, with the mean of a 3 x 3 block. */
#include "workloads/polybench/blocks/wavefronts.h"

FERRY_FORCE_INLINE real seidel_at(FERRY_GLOBAL const real *a, ferry_index row)
{
    return (a[-row - 1] + a[-row] + a[-row + 1] + a[-1] + a[0] + a[1] + a[row - 1] + a[row] +
            a[row + 1]) /
           9;
}

/* The points with 2i + j = wave need only earlier waves. */
FERRY_KERNEL(TYPED(seidel_wave), (ferry_index, n), (ferry_index, wave), (FERRY_INOUT(real), a))
{
    FERRY_FOR(i) {
        ferry_index at = i * n + wave - 2 * i;
        a[at] = seidel_at(a + at, n);
    }
}

/* A cell's neighbours lie up to this many waves away. */
enum { SEIDEL_SLOPE = 2, SEIDEL_REACH = SEIDEL_SLOPE + 1 };

/* Sweeps the skewed array. A wave has the rows i whose column, wave - 2i, is in the interior. */
FERRY_KERNEL(TYPED(seidel_stages), (skewing, s), (pipeline, p), (FERRY_INOUT(real), a))
{
    FERRY_TEAMS(stage) {
        span steps = stage_steps_of(p, stage);
        for (ferry_index step = steps.first; step < steps.end; step++) {
            span waves = stage_waves(p, stage, step);
            for (ferry_index wave = waves.first; wave < waves.end; wave++) {
                ferry_index line = line_of(s, wave), last = s.n - 2;
                FERRY_GLOBAL real *own = a + line;
                FERRY_GLOBAL const real *back3 = a + line_beside(s, line, -3);
                FERRY_GLOBAL const real *back2 = a + line_beside(s, line, -2);
                FERRY_GLOBAL const real *back1 = a + line_beside(s, line, -1);
                FERRY_GLOBAL const real *on1 = a + line_beside(s, line, 1);
                FERRY_GLOBAL const real *on2 = a + line_beside(s, line, 2);
                FERRY_GLOBAL const real *on3 = a + line_beside(s, line, 3);
                FERRY_TEAM_FOR(i, greater((wave - last + 1) / 2, 1),
                               lesser((wave + 1) / 2, last + 1)) {
                    real above = back3[i - 1] + back2[i - 1] + back1[i - 1];
                    real below = on1[i + 1] + on2[i + 1] + on3[i + 1];
                    own[i] = (above + (back1[i] + own[i] + on1[i]) + below) * (1 / (real)9);
                }
            }
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, N;
    real *A;
    real *skewed;
} seidel_data;

UNTIMED cost seidel_cost(const double *sizes)
{
    double inner = sizes[1] - 2;
    return (cost){9 * sizes[0] * inner * inner, 2 * sizes[1] * sizes[1]};
}

UNTIMED const char *seidel_broken_rule(const void *data)
{
    const seidel_data *d = data;
    return d->N < 3 ? "N must be at least 3, or there is no interior" : NULL;
}

UNTIMED void seidel_stock(void *data, bool is_gpu_tree)
{
    (void)is_gpu_tree;
    seidel_data *d = data;
    fill_bilinear(d->A, d->N, d->N, 0, 2, 2, d->N);
}

static void seidel_reference(const void *data)
{
    const seidel_data *d = data;
    ferry_index n = d->N;
    for (ferry_index t = 0; t < d->TSTEPS; t++)
        for (ferry_index i = 1; i < n - 1; i++)
            for (ferry_index j = 1; j < n - 1; j++)
                d->A[i * n + j] = seidel_at(d->A + i * n + j, n);
}

static ferry_status seidel_naive(ferry_queue *queue, const void *data)
{
    const seidel_data *d = data;
    ferry_index last = d->N - 2;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        for (ferry_index wave = 3; wave <= 3 * last; wave++) {
            ferry_index first = wave > last + 2 ? (wave - last + 1) / 2 : 1;
            ferry_index end = wave > 2 * last ? last + 1 : (wave + 1) / 2;
            FERRY_TRY(TYPED(seidel_wave)(queue, ferry_bounds(first, end), d->N, wave, d->A));
        }
    }
    return FERRY_OK;
}

FERRY_TUNABLE(seidel_block, 8, 16, 32, 64, 128);

UNTIMED void seidel_plan(workspace *space, void *data)
{
    seidel_data *d = data;
    RESERVE(space, d->skewed, skewed_count(skewing_of(d->N, SEIDEL_SLOPE)));
}

static ferry_status seidel_tuned(ferry_queue *queue, const void *data)
{
    const seidel_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    skewing s = skewing_of(d->N, SEIDEL_SLOPE);
    bool is_gpu = device->device_class == FERRY_GPU;
    int block = ferry_tuned(queue, TUNED_AS("seidel-2d"), &seidel_block, d->N, is_gpu ? 32 : 64);
    int lanes = is_gpu ? (int)lesser(d->N / 2, device->max_team_size) : 1;
    FERRY_TRY(skew(queue, s, d->A, d->skewed));
    for (pipeline p = start_pipeline(device, s, d->TSTEPS, block, SEIDEL_REACH); p.steps;
         next_beat(&p))
        FERRY_TRY(TYPED(seidel_stages)(queue, ferry_teams(p.stages, lanes), s, p, d->skewed));
    return unskew(queue, s, d->skewed, d->A);
}

#define DATA seidel_data
const benchmark TYPED(seidel_2d) = {
    IDENTITY("seidel-2d"),
    .sizes = {SIZE(TSTEPS, {2, 10, 20, 20, 100}), SIZE(N, GRID_SIZES)},
    .blocks = {ARRAY(A, UPDATED, "N N")},
    .cost = seidel_cost,
    .broken_rule = seidel_broken_rule,
    .stock = seidel_stock,
    .reference = seidel_reference,
    .naive = {.launch = seidel_naive},
    .tuned = {.launch = seidel_tuned, .plan = seidel_plan},
};
#undef DATA
#endif
