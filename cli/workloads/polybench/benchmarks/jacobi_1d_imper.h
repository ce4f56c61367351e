/* Each step gives B's interior 0.33333 times the sum of three neighbours in A, and copies it back.
 * The GPU tree's interior starts at 2. */
#include "workloads/polybench/blocks/passes.h"
#include "workloads/polybench/blocks/plain_copy.h"

FERRY_FORCE_INLINE real jacobi1d_at(FERRY_GLOBAL const real *a)
{
    return (real)0.33333 * (a[-1] + a[0] + a[1]);
}

FERRY_KERNEL(TYPED(jacobi1d_points), (FERRY_IN(real), a), (FERRY_OUT(real), b))
{
    FERRY_FOR(i)
        b[i] = jacobi1d_at(a + i);
}

enum {
    RUN_LANES = 32,
    RUN_LANE_CELLS = 16,
    RUN_CELLS = RUN_LANES * RUN_LANE_CELLS,
    RUN_BATCH = 8,
    TEAM_RUNS = 4
};

/* A cell that never changes has no weight, and its value as its base. */
typedef struct {
    real value[RUN_LANE_CELLS], weight[RUN_LANE_CELLS], base[RUN_LANE_CELLS];
} jacobi1d_cells;

FERRY_FORCE_INLINE void jacobi1d_step_cells(jacobi1d_cells *c, real left, real right)
{
    FERRY_UNROLL
    for (int k = 0; k < RUN_LANE_CELLS; k += 2) {
        real pair = c->value[k] + c->value[k + 1], second = c->value[k + 1];
        real next = k + 2 < RUN_LANE_CELLS ? c->value[k + 2] : right;
        c->value[k] = c->weight[k] * (left + pair) + c->base[k];
        c->value[k + 1] = c->weight[k + 1] * (pair + next) + c->base[k + 1];
        left = second;
    }
}

FERRY_FORCE_INLINE void jacobi1d_step_run(FERRY_CONTEXT, jacobi1d_cells *cells)
{
    FERRY_NO_BARRIERS;
    FERRY_GROUP_PRIVATE(real, left);
    FERRY_GROUP_PRIVATE(real, right);
    FERRY_GROUP_LANES(lane) {
        FERRY_MINE(left) = FERRY_MINE(cells).value[RUN_LANE_CELLS - 1];
        FERRY_MINE(right) = FERRY_MINE(cells).value[0];
    }
    FERRY_GROUP_SHUFFLE(real, left, left, lane, lane + RUN_LANES - 1);
    FERRY_GROUP_SHUFFLE(real, right, right, lane, lane + 1);
    FERRY_GROUP_LANES(lane)
        jacobi1d_step_cells(&FERRY_MINE(cells), FERRY_MINE(left), FERRY_MINE(right));
}

/* For GPUs: a group keeps a run of cells in registers, so a step waits only for a shuffle. The
 * cells from `first` to n - 2 change. `copy` may be NULL. */
FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(jacobi1d_runs), TEAM_RUNS *RUN_LANES, (ferry_index, first),
                   (ferry_index, n), (int, steps), (FERRY_IN(real), from), (FERRY_OUT(real), to),
                   (FERRY_OUT(real), copy))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_GROUPS(run, team * TEAM_RUNS, (team + 1) * TEAM_RUNS, RUN_LANES) {
            ferry_index width = RUN_CELLS - 2 * steps, start = run * width - steps;
            span core = span_of(run * width, lesser((run + 1) * width, n));
            span inner = span_of(first, n - 1);
            FERRY_GROUP_PRIVATE(jacobi1d_cells, cells);
            FERRY_GROUP_LANES(lane) {
                jacobi1d_cells *c = &FERRY_MINE(cells);
                ferry_index at = start + lane * RUN_LANE_CELLS;
                uint32_t exists = bits_within(span_of(0, n), at, RUN_LANE_CELLS);
                uint32_t changes = bits_within(inner, at, RUN_LANE_CELLS);
                FERRY_UNROLL
                for (int k = 0; k < RUN_LANE_CELLS; k++) {
                    c->value[k] = exists >> k & 1 ? from[at + k] : 0;
                    c->weight[k] = changes >> k & 1 ? (real)0.33333 : 0;
                    c->base[k] = changes >> k & 1 ? 0 : c->value[k];
                }
            }
            /* Within a batch, one step's shuffles overlap the other's arithmetic. */
            for (int batch = 0; batch < steps / RUN_BATCH; batch++) {
                FERRY_UNROLL
                for (int step = 0; step < RUN_BATCH; step++)
                    jacobi1d_step_run(ferry_context, cells);
            }
            for (int step = 0; step < steps % RUN_BATCH; step++)
                jacobi1d_step_run(ferry_context, cells);
            FERRY_GROUP_LANES(lane) {
                ferry_index at = start + lane * RUN_LANE_CELLS;
                uint32_t kept = bits_within(core, at, RUN_LANE_CELLS);
                uint32_t copied = copy ? kept & bits_within(inner, at, RUN_LANE_CELLS) : 0;
                FERRY_UNROLL
                for (int k = 0; k < RUN_LANE_CELLS; k++) {
                    if (kept >> k & 1)
                        to[at + k] = FERRY_MINE(cells).value[k];
                    if (copied >> k & 1)
                        copy[at + k] = FERRY_MINE(cells).value[k];
                }
            }
        }
    }
}

enum { SEGMENTS = FERRY_VECTOR_BYTES / sizeof(real) };
typedef FERRY_VECTOR(real, SEGMENTS) jacobi1d_vector;

/* The first and last vector stay as they are. */
FERRY_FUNCTION void jacobi1d_step_segments(FERRY_LOCAL jacobi1d_vector *cells, ferry_index length)
{
    jacobi1d_vector left = cells[0], own = cells[1];
    ferry_index k = 1;
    for (; k + 2 < length; k += 2) {
        jacobi1d_vector second = cells[k + 1], next = cells[k + 2], pair = own + second;
        cells[k] = (real)0.33333 * (left + pair);
        cells[k + 1] = (real)0.33333 * (pair + next);
        left = second;
        own = next;
    }
    if (k + 1 < length)
        cells[k] = (real)0.33333 * (left + own + cells[k + 1]);
}

/* For CPUs: each element of a vector has its own segment of the team's `share`, so a cell's
 * neighbours are whole vectors. No segment reaches past the cells that never change. */
FERRY_SIZED_KERNEL(TYPED(jacobi1d_segments), 1, (ferry_index, first), (ferry_index, n),
                   (int, steps), (ferry_index, share), (FERRY_IN(real), from),
                   (FERRY_OUT(real), to), (FERRY_OUT(real), copy))
{
    ferry_index width = divide_up(share, SEGMENTS), fixed = first - 1;
    ferry_index length = lesser(width + 2 * steps + 2, n - fixed);
    FERRY_SCRATCH(real, cells, length * SEGMENTS);
    FERRY_TEAMS(team) {
        FERRY_SINGLE
        {
            span owned = overlap(span_of(team * share, (team + 1) * share), span_of(fixed, n));
            ferry_index starts[SEGMENTS];
            for (int s = 0; s < SEGMENTS; s++) {
                starts[s] = lesser(greater(owned.first + s * width - steps - 1, fixed), n - length);
                for (ferry_index k = 0; k < length; k++)
                    cells[k * SEGMENTS + s] = from[starts[s] + k];
            }
            for (int step = 0; step < steps; step++)
                jacobi1d_step_segments((FERRY_LOCAL jacobi1d_vector *)cells, length);
            for (int s = 0; s < SEGMENTS; s++) {
                ferry_index core = owned.first + s * width;
                for (ferry_index i = core; i < lesser(core + width, owned.end); i++) {
                    to[i] = cells[(i - starts[s]) * SEGMENTS + s];
                    if (copy && is_in(span_of(first, n - 1), i))
                        copy[i] = to[i];
                }
            }
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, N, skipped; /* the last counts points at the start of the interior */
    real *A, *B;
    real *spare;
} jacobi1d_data;

UNTIMED cost jacobi1d_cost(const double *sizes)
{
    return (cost){3 * sizes[0] * sizes[1], 2 * sizes[1]};
}

UNTIMED const char *jacobi1d_broken_rule(const void *data)
{
    const jacobi1d_data *d = data;
    return d->N < 3 + d->skipped ? "N must be at least 3, or 4 with the GPU tree's definition"
                                 : NULL;
}

UNTIMED void jacobi1d_use_gpu_definition(void *data)
{
    jacobi1d_data *d = data;
    d->skipped = 1;
}

UNTIMED void jacobi1d_stock(void *data, bool is_gpu_tree)
{
    jacobi1d_data *d = data;
    fill_linear(d->A, d->N, is_gpu_tree ? 4 : 1, is_gpu_tree ? 10 : 2, d->N);
    fill_linear(d->B, d->N, is_gpu_tree ? 7 : 1, is_gpu_tree ? 11 : 3, d->N);
}

static void jacobi1d_reference(const void *data)
{
    const jacobi1d_data *d = data;
    ferry_index first = 1 + d->skipped, end = d->N - 1;
    real *restrict a = d->A, *restrict b = d->B;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        for (ferry_index i = first; i < end; i++)
            b[i] = jacobi1d_at(a + i);
        memcpy(a + first, b + first, bytes_of(end - first));
    }
}

static ferry_status jacobi1d_naive(ferry_queue *queue, const void *data)
{
    const jacobi1d_data *d = data;
    ferry_index first = 1 + d->skipped, end = d->N - 1;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        FERRY_TRY(TYPED(jacobi1d_points)(queue, ferry_bounds(first, end), d->A, d->B));
        FERRY_TRY(TYPED(copy_box)(queue, ferry_bounds(0, 1, first, end), d->N, d->B, d->A));
    }
    return FERRY_OK;
}

FERRY_TUNABLE(jacobi1d_run_steps, 16, 32, 64, 128, 192, 224, 240);
FERRY_TUNABLE(jacobi1d_segment_steps, 16, 32, 64, 128);

UNTIMED void jacobi1d_plan(workspace *space, void *data)
{
    jacobi1d_data *d = data;
    RESERVE(space, d->spare, d->N);
}

/* A short array leaves units idle, which may as well compute wider halos and save launches. */
static int jacobi1d_most_run_steps(ferry_queue *queue, ferry_index n)
{
    ferry_index runs = ferry_queue_device(queue)->compute_units * TEAM_RUNS;
    ferry_index halo = (RUN_CELLS - greater(divide_up(n, runs), RUN_LANES)) / 2;
    return ferry_tuned(queue, TUNED_AS("jacobi-1d-imper"), &jacobi1d_run_steps, n,
                       (int)greater(halo, 32));
}

static ferry_status jacobi1d_in_runs(ferry_queue *queue, const jacobi1d_data *d)
{
    for (grid_pass p = first_pass(d->TSTEPS, jacobi1d_most_run_steps(queue, d->N)); p.passes;
         p = next_pass(p)) {
        ferry_index teams = divide_up(d->N, TEAM_RUNS * (RUN_CELLS - 2 * p.steps));
        FERRY_TRY(TYPED(jacobi1d_runs)(queue, ferry_teams(teams, FERRY_AUTO), 1 + d->skipped, d->N,
                                       p.steps, p.returns ? d->spare : d->A,
                                       p.returns ? d->A : d->spare, p.passes == 1 ? d->B : NULL));
    }
    return FERRY_OK;
}

static ferry_status jacobi1d_tuned(ferry_queue *queue, const void *data)
{
    /* With its default halos, a share fits in any device's scratch, and in a first-level cache. */
    enum {
        STEPS = 64,
        WIDEST_VECTOR = 64,
        SHARE_BYTES = (28 << 10) - (2 * STEPS + 3) * WIDEST_VECTOR
    };
    const jacobi1d_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    if (device->device_class == FERRY_GPU)
        return jacobi1d_in_runs(queue, d);
    ferry_index n = d->N, units = device->compute_units;
    ferry_index teams = units * divide_up(n, units * (SHARE_BYTES / (int)sizeof(real)));
    int most = ferry_tuned(queue, TUNED_AS("jacobi-1d-imper"), &jacobi1d_segment_steps, n, STEPS);
    ferry_shape shape = ferry_with_scratch(ferry_teams(teams, 1),
                                           SHARE_BYTES + (size_t)(2 * most + 3) * WIDEST_VECTOR);
    for (grid_pass p = first_pass(d->TSTEPS, most); p.passes; p = next_pass(p))
        FERRY_TRY(TYPED(jacobi1d_segments)(
            queue, shape, 1 + d->skipped, n, p.steps, divide_up(n, teams),
            p.returns ? d->spare : d->A, p.returns ? d->A : d->spare, p.passes == 1 ? d->B : NULL));
    return FERRY_OK;
}

/* The constant rounds the same way in every step. */
UNTIMED double jacobi1d_leeway(const void *data)
{
    const jacobi1d_data *d = data;
    return 1 + sqrt((double)d->TSTEPS) / 16;
}

#define DATA jacobi1d_data
const benchmark TYPED(jacobi_1d_imper) = {
    IDENTITY("jacobi-1d-imper"),
    .sizes = {SIZE(TSTEPS, {2, 10, 100, 1000, 1000}, ALWAYS(10000)),
              SIZE(N, {500, 1000, 10000, 100000, 1000000}, DOUBLING(1024))},
    .blocks = {ARRAY(A, UPDATED, "N"), ARRAY(B, UPDATED, "N")},
    .cost = jacobi1d_cost,
    .broken_rule = jacobi1d_broken_rule,
    .use_gpu_definition = jacobi1d_use_gpu_definition,
    .stock = jacobi1d_stock,
    .reference = jacobi1d_reference,
    .naive = {.launch = jacobi1d_naive},
    .tuned = {.launch = jacobi1d_tuned, .plan = jacobi1d_plan},
    .leeway = jacobi1d_leeway,
};
#undef DATA
#endif
