/* Each step gives B's interior the mean of a cross of five points in A, and copies it back. */
#include "workloads/polybench/blocks/patches.h"
#include "workloads/polybench/blocks/plain_copy.h"
#include "workloads/polybench/blocks/trapezoids.h"

FERRY_FORCE_INLINE real jacobi2d_at(FERRY_GLOBAL const real *a, ferry_index row)
{
    return (real)0.2 * (a[0] + a[-1] + a[1] + a[row] + a[-row]);
}

FERRY_KERNEL(TYPED(jacobi2d_points), (ferry_index, n), (FERRY_IN(real), a), (FERRY_OUT(real), b))
{
    FERRY_FOR(i, j)
        b[i * n + j] = jacobi2d_at(a + i * n + j, n);
}

/* The weights of the border's columns leave them as they are. */
FERRY_FORCE_INLINE void jacobi2d_step_patch(patch *p, ferry_index lane, quad weight,
                                            quad own_weight, FERRY_LOCAL const real *near_sides,
                                            FERRY_LOCAL const real *far_sides)
{
    quad above = take_row(far_sides, lane, -1), last = take_row(near_sides, lane, 1);
    FERRY_UNROLL
    for (int r = 0; r < PATCH_ROWS; r++) {
        quad own = p->row[r], below = r + 1 < PATCH_ROWS ? p->row[r + 1] : last;
        /* One cell's second pair is another's first. */
        quad around =
            (above + left_of(p, r, far_sides, lane)) + (right_of(p, r, near_sides, lane) + below);
        p->row[r] = weight * around + own_weight * own;
        above = own;
    }
}

/* `copy` may be NULL. */
FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(jacobi2d_tiles), TILE_LANES, (tiling, t), (FERRY_IN(real), from),
                   (FERRY_OUT(real), to), (FERRY_OUT(real), copy))
{
    FERRY_SCRATCH(real, near_sides, SIDES_LENGTH);
    FERRY_SCRATCH(real, far_sides, SIDES_LENGTH);
    FERRY_TEAMS(tile) {
        FERRY_NO_BARRIERS;
        FERRY_PRIVATE(patch, cells);
        FERRY_PRIVATE(patch_place, place);
        FERRY_LANES(lane) {
            FERRY_MINE(place) = place_patch(t, tile, lane);
            load_patch(&FERRY_MINE(cells), t, FERRY_MINE(place), from);
        }
        for (int step = 0; step < t.steps; step++) {
            FERRY_LANES(lane) {
                const patch *p = &FERRY_MINE(cells);
                offer_sides(near_sides, lane, p, 0, p, 0);
                offer_sides(far_sides, lane, p, PATCH_ROWS - 1, p, PATCH_COLS - 1);
            }
            FERRY_BARRIER();
            FERRY_LANES(lane) {
                span inner = span_of(1, t.cols - 1);
                patch *p = &FERRY_MINE(cells);
                patch_place at = FERRY_MINE(place);
                jacobi2d_step_patch(p, lane, quad_within(inner, at.left, (real)0.2, 0),
                                    quad_within(inner, at.left, (real)0.2, 1), near_sides,
                                    far_sides);
                restore_row(p, t, at, 0, from);
                restore_row(p, t, at, t.rows - 1, from);
            }
            FERRY_BARRIER();
        }
        FERRY_LANES(lane) {
            store_patch(&FERRY_MINE(cells), t, FERRY_MINE(place), 0, to);
            if (copy)
                store_patch(&FERRY_MINE(cells), t, FERRY_MINE(place), 1, copy);
        }
    }
}

/* Only A has the border. */
FERRY_FORCE_INLINE void jacobi2d_step_row(FERRY_CONTEXT, ferry_index n, ferry_index i,
                                          FERRY_GLOBAL const real *a, FERRY_GLOBAL const real *from,
                                          FERRY_GLOBAL real *to)
{
    FERRY_GLOBAL const real *above = i == 1 ? a : from, *below = i == n - 2 ? a : from;
    ferry_index first = i * n + 1, last = first + n - 3;
    span bulk = whole_vectors(first + 1, last);
    FERRY_GLOBAL const real *up = above + bulk.first - n, *down = below + bulk.first + n;
    FERRY_TEAM_FOR(j, 0, bulk.end - bulk.first) {
        FERRY_GLOBAL const real *own = from + bulk.first + j;
        to[bulk.first + j] = (real)0.2 * (own[-1] + own[1] + (up[j] + down[j]) + own[0]);
    }
    FERRY_TEAM_FOR(rest, first, last + 1 - (bulk.end - bulk.first)) {
        ferry_index at = skipping(bulk, rest);
        real beside = (at == first ? a : from)[at - 1] + (at == last ? a : from)[at + 1];
        to[at] = (real)0.2 * (beside + (above[at - n] + below[at + n]) + from[at]);
    }
}

/* Steps go from A to B and back in turn. One more, after the `total`, is the final copy. */
FERRY_KERNEL(TYPED(jacobi2d_sweep), (sweep, s), (ferry_index, total), (FERRY_INOUT(real), a),
             (FERRY_INOUT(real), b))
{
    FERRY_TEAMS(team) {
        ferry_index n = s.rows;
        span fronts = sweep_fronts(s, team);
        for (ferry_index front = fronts.first; front < fronts.end; front++) {
            for (ferry_index k = 0; k < s.steps; k++) {
                ferry_index i = front - k, step = s.done + k;
                if (!is_in(overlap(swept_rows(s, team, k, k), span_of(1, n - 1)), i))
                    continue;
                FERRY_GLOBAL real *from = step % 2 ? b : a, *to = step % 2 ? a : b;
                /* With an else, the compiler of PoCL 5 crashes. */
                if (step < total)
                    jacobi2d_step_row(ferry_context, n, i, a, from, to);
                FERRY_TEAM_FOR(j, 1, step < total ? 1 : n - 1)
                    to[i * n + j] = from[i * n + j];
            }
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TSTEPS, N;
    real *A, *B;
    real *spare;
} jacobi2d_data;

UNTIMED cost jacobi2d_cost(const double *sizes)
{
    double n = sizes[1];
    return (cost){5 * sizes[0] * (n - 2) * (n - 2), 2 * n * n};
}

UNTIMED const char *jacobi2d_broken_rule(const void *data)
{
    const jacobi2d_data *d = data;
    return d->N < 3 ? "N must be at least 3, or there is no interior" : NULL;
}

UNTIMED void jacobi2d_stock(void *data, bool is_gpu_tree)
{
    jacobi2d_data *d = data;
    fill_bilinear(d->A, d->N, d->N, 0, 2, is_gpu_tree ? 10 : 2, d->N);
    if (is_gpu_tree)
        fill_bilinear(d->B, d->N, d->N, -4, -1, 11, d->N);
    else
        fill_bilinear(d->B, d->N, d->N, 0, 3, 3, d->N);
}

static void jacobi2d_reference(const void *data)
{
    const jacobi2d_data *d = data;
    ferry_index n = d->N;
    real *restrict a = d->A, *restrict b = d->B;
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        for (ferry_index i = 1; i < n - 1; i++)
            for (ferry_index j = 1; j < n - 1; j++)
                b[i * n + j] = jacobi2d_at(a + i * n + j, n);
        for (ferry_index i = 1; i < n - 1; i++)
            memcpy(a + i * n + 1, b + i * n + 1, bytes_of(n - 2));
    }
}

static ferry_status jacobi2d_naive(ferry_queue *queue, const void *data)
{
    const jacobi2d_data *d = data;
    ferry_shape interior = ferry_bounds(1, d->N - 1, 1, d->N - 1);
    for (ferry_index t = 0; t < d->TSTEPS; t++) {
        FERRY_TRY(TYPED(jacobi2d_points)(queue, interior, d->N, d->A, d->B));
        FERRY_TRY(TYPED(copy_box)(queue, interior, d->N, d->B, d->A));
    }
    return FERRY_OK;
}

FERRY_TUNABLE(jacobi2d_tile_steps, 2, 4, 5, 8, 10, 12, 16);
FERRY_TUNABLE(jacobi2d_sweep_steps, 2, 4, 8, 16, 32);

UNTIMED void jacobi2d_plan(workspace *space, void *data)
{
    jacobi2d_data *d = data;
    if (suits_patches(space->device))
        RESERVE(space, d->spare, d->N * d->N);
}

static ferry_status jacobi2d_in_tiles(ferry_queue *queue, const jacobi2d_data *d)
{
    int most = ferry_tuned(queue, TUNED_AS("jacobi-2d-imper"), &jacobi2d_tile_steps, d->N, 10);
    for (grid_pass p = first_pass(d->TSTEPS, most); p.passes; p = next_pass(p)) {
        tiling t = tile_grid(d->N, d->N, p.steps);
        FERRY_TRY(TYPED(jacobi2d_tiles)(queue, tile_teams(t), t, p.returns ? d->spare : d->A,
                                        p.returns ? d->A : d->spare, p.passes == 1 ? d->B : NULL));
    }
    return FERRY_OK;
}

static ferry_status jacobi2d_tuned(ferry_queue *queue, const void *data)
{
    const jacobi2d_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    if (suits_patches(device))
        return jacobi2d_in_tiles(queue, d);
    if (device->device_class == FERRY_GPU) /* a sweep has too few teams for one */
        return jacobi2d_naive(queue, d);
    int most = ferry_tuned(queue, TUNED_AS("jacobi-2d-imper"), &jacobi2d_sweep_steps, d->N,
                           steps_in_cache(2 * d->N));
    for (sweep s = sweep_after(device, d->N, 0, d->TSTEPS + 1, most); s.steps;
         s = next_sweep(device, s, d->TSTEPS + 1, most))
        FERRY_TRY(TYPED(jacobi2d_sweep)(queue, sweep_teams(s), s, d->TSTEPS, d->A, d->B));
    return FERRY_OK;
}

#define DATA jacobi2d_data
const benchmark TYPED(jacobi_2d_imper) = {
    IDENTITY("jacobi-2d-imper"),
    .sizes = {SIZE(TSTEPS, {2, 10, 20, 20, 100}, ALWAYS(20)), SIZE(N, GRID_SIZES, DOUBLING(256))},
    .blocks = {ARRAY(A, UPDATED, "N N"), ARRAY(B, UPDATED, "N N")},
    .cost = jacobi2d_cost,
    .broken_rule = jacobi2d_broken_rule,
    .stock = jacobi2d_stock,
    .reference = jacobi2d_reference,
    .naive = {.launch = jacobi2d_naive},
    .tuned = {.launch = jacobi2d_tuned, .plan = jacobi2d_plan},
};
#undef DATA
#endif
