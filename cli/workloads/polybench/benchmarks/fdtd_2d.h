/* Maxwell's equations on a staggered grid. Each step updates ex and ey from hz, with fict[t] as the
 * first row of ey, and then hz from them. */
#include "workloads/polybench/blocks/patches.h"
#include "workloads/polybench/blocks/trapezoids.h"

FERRY_KERNEL(TYPED(fdtd_electric), (ferry_index, n), (FERRY_IN(real), source), (FERRY_IN(real), hz),
             (FERRY_INOUT(real), ex), (FERRY_INOUT(real), ey))
{
    FERRY_FOR(i, j) {
        ferry_index at = i * n + j;
        ey[at] = i == 0 ? source[0] : ey[at] - (real)0.5 * (hz[at] - hz[at - n]);
        if (j > 0)
            ex[at] -= (real)0.5 * (hz[at] - hz[at - 1]);
    }
}

FERRY_KERNEL(TYPED(fdtd_magnetic), (ferry_index, n), (FERRY_IN(real), ex), (FERRY_IN(real), ey),
             (FERRY_INOUT(real), hz))
{
    FERRY_FOR(i, j) {
        ferry_index at = i * n + j;
        hz[at] -= (real)0.7 * (ex[at + 1] - ex[at] + ey[at + n] - ey[at]);
    }
}

typedef struct {
    patch ex, ey, hz;
    patch_place place;
} fdtd_patch;

FERRY_FORCE_INLINE void fdtd_electric_patch(fdtd_patch *p, ferry_index lane, real source,
                                            FERRY_LOCAL const real *hz_sides)
{
    quad above = take_row(hz_sides, lane, -1);
    real first_weight = p->place.left == 0 ? 0 : (real)0.5;
    FERRY_UNROLL
    for (int r = 0; r < PATCH_ROWS; r++) {
        quad across = p->hz.row[r] - left_of(&p->hz, r, hz_sides, lane);
        FERRY_UNROLL
        for (int c = 0; c < PATCH_COLS; c++)
            p->ex.row[r][c] -= (c == 0 ? first_weight : (real)0.5) * across[c];
        p->ey.row[r] -= (real)0.5 * (p->hz.row[r] - above);
        above = p->hz.row[r];
    }
    if (p->place.top == 0)
        p->ey.row[0] = FERRY_SPLAT(quad, source);
}

/* NVIDIA's compiler turns the `if` into selections. AMD's branches, which keeps it from working on
 * so many rows at once that they spill. */
FERRY_FORCE_INLINE void fdtd_magnetic_patch(fdtd_patch *p, tiling t, ferry_index lane,
                                            FERRY_LOCAL const real *e_sides)
{
    quad last = take_row(e_sides, lane, 1);
    quad weight = quad_within(span_of(0, t.cols - 1), p->place.left, (real)0.7, 0);
    int moving_rows = (int)lesser(t.rows - 1 - p->place.top, PATCH_ROWS);
    FERRY_UNROLL
    for (int r = 0; r < PATCH_ROWS; r++) {
        quad below = r + 1 < PATCH_ROWS ? p->ey.row[r + 1] : last;
        quad curl = right_of(&p->ex, r, e_sides, lane) - p->ex.row[r] + (below - p->ey.row[r]);
        quad moved = p->hz.row[r] - weight * curl;
        if (r < moving_rows)
            p->hz.row[r] = moved;
    }
}

FERRY_FORCE_INLINE void fdtd_offer_hz(const fdtd_patch *p, ferry_index lane,
                                      FERRY_LOCAL real *sides)
{
    offer_sides(sides, lane, &p->hz, PATCH_ROWS - 1, &p->hz, PATCH_COLS - 1);
}

FERRY_FOR_GPUS
FERRY_SIZED_KERNEL(TYPED(fdtd_tiles), TILE_LANES, (tiling, t), (FERRY_IN(real), sources),
                   (FERRY_IN(real), ex), (FERRY_IN(real), ey), (FERRY_IN(real), hz),
                   (FERRY_OUT(real), new_ex), (FERRY_OUT(real), new_ey), (FERRY_OUT(real), new_hz))
{
    FERRY_SCRATCH(real, hz_sides, SIDES_LENGTH);
    FERRY_SCRATCH(real, e_sides, SIDES_LENGTH);
    FERRY_TEAMS(tile) {
        FERRY_NO_BARRIERS;
        FERRY_PRIVATE(fdtd_patch, fields);
        FERRY_LANES(lane) {
            fdtd_patch *p = &FERRY_MINE(fields);
            p->place = place_patch(t, tile, lane);
            load_patch(&p->hz, t, p->place, hz);
            load_patch(&p->ex, t, p->place, ex);
            load_patch(&p->ey, t, p->place, ey);
            fdtd_offer_hz(p, lane, hz_sides);
        }
        for (int step = 0; step < t.steps; step++) {
            FERRY_BARRIER();
            FERRY_LANES(lane) {
                fdtd_patch *p = &FERRY_MINE(fields);
                fdtd_electric_patch(p, lane, sources[step], hz_sides);
                offer_sides(e_sides, lane, &p->ey, 0, &p->ex, 0);
            }
            FERRY_BARRIER();
            FERRY_LANES(lane) {
                fdtd_patch *p = &FERRY_MINE(fields);
                fdtd_magnetic_patch(p, t, lane, e_sides);
                fdtd_offer_hz(p, lane, hz_sides);
            }
        }
        FERRY_LANES(lane) {
            const fdtd_patch *p = &FERRY_MINE(fields);
            store_patch(&p->ex, t, p->place, 0, new_ex);
            store_patch(&p->ey, t, p->place, 0, new_ey);
            store_patch(&p->hz, t, p->place, 0, new_hz);
        }
    }
}

/* Updates ex and ey at a cell, and then hz at the cell above, as far as the flags say. */
FERRY_FORCE_INLINE void fdtd_step_cell(ferry_index at, ferry_index n, bool moves_ex, bool moves_ey,
                                       bool moves_hz, FERRY_GLOBAL real *ex, FERRY_GLOBAL real *ey,
                                       FERRY_GLOBAL real *hz)
{
    real new_ex = moves_ex ? ex[at] - (real)0.5 * (hz[at] - hz[at - 1]) : 0;
    real new_ey = moves_ey ? ey[at] - (real)0.5 * (hz[at] - hz[at - n]) : ey[at];
    if (moves_hz)
        hz[at - n] -= (real)0.7 * (ex[at - n + 1] - ex[at - n] + (new_ey - ey[at - n]));
    if (moves_ex)
        ex[at] = new_ex;
    if (moves_ey)
        ey[at] = new_ey;
}

/* In a step, hz loses a row at the bottom of a trapezoid, and all three lose one at its top. */
FERRY_KERNEL(TYPED(fdtd_sweep), (sweep, s), (ferry_index, n), (FERRY_IN(real), sources),
             (FERRY_INOUT(real), ex), (FERRY_INOUT(real), ey), (FERRY_INOUT(real), hz))
{
    FERRY_TEAMS(team) {
        span fronts = sweep_fronts(s, team);
        for (ferry_index front = fronts.first; front <= fronts.end; front++) {
            for (ferry_index k = 0; k < s.steps; k++) {
                ferry_index i = front - k, first = i * n, last = first + n - 1;
                bool moves_e = is_in(swept_rows(s, team, k + 1, k), i);
                bool moves_h = i < s.rows && is_in(swept_rows(s, team, k + 1, k + 1), i - 1);
                if (!moves_e && !moves_h)
                    continue;
                span bulk = whole_vectors(first + 1, moves_e && moves_h ? last : first);
                /* Only its start must be aligned. */
                bulk.end = bulk.end > bulk.first ? last : bulk.end;
                FERRY_TEAM_FOR(at, bulk.first, bulk.end)
                    fdtd_step_cell(at, n, true, true, true, ex, ey, hz);
                FERRY_TEAM_FOR(rest, first, last + 1 - (bulk.end - bulk.first)) {
                    ferry_index at = skipping(bulk, rest);
                    if (i == 0)
                        ey[at] = sources[s.done + k];
                    fdtd_step_cell(at, n, moves_e && at > first, moves_e && i > 0,
                                   moves_h && at < last, ex, ey, hz);
                }
            }
        }
    }
}

#if FERRY_HOST_CODE
typedef struct {
    ferry_index TMAX, NX, NY;
    real *ex, *ey, *hz, *fict;
    real *spare[3];
} fdtd_data;

UNTIMED cost fdtd_cost(const double *sizes)
{
    double cells = sizes[1] * sizes[2];
    return (cost){11 * sizes[0] * cells, 6 * cells};
}

UNTIMED void fdtd_stock(void *data, bool is_gpu_tree)
{
    fdtd_data *d = data;
    ferry_index m = d->NX, n = d->NY;
    fill_linear(d->fict, d->TMAX, 1, 0, 1);
    fill_bilinear(d->ex, m, n, 0, 1, is_gpu_tree, m);
    if (is_gpu_tree) {
        fill_bilinear(d->ey, m, n, -1, 2, 2, m);
        fill_bilinear(d->hz, m, n, -9, 4, 3, m);
    } else {
        fill_bilinear(d->ey, m, n, 0, 2, 0, n);
        fill_bilinear(d->hz, m, n, 0, 3, 0, m);
    }
}

static void fdtd_reference(const void *data)
{
    const fdtd_data *d = data;
    ferry_index m = d->NX, n = d->NY;
    real *restrict ex = d->ex, *restrict ey = d->ey, *restrict hz = d->hz;
    for (ferry_index t = 0; t < d->TMAX; t++) {
        for (ferry_index j = 0; j < n; j++)
            ey[j] = d->fict[t];
        for (ferry_index at = n; at < m * n; at++)
            ey[at] -= (real)0.5 * (hz[at] - hz[at - n]);
        for (ferry_index i = 0; i < m; i++)
            for (ferry_index at = i * n + 1; at < i * n + n; at++)
                ex[at] -= (real)0.5 * (hz[at] - hz[at - 1]);
        for (ferry_index i = 0; i < m - 1; i++)
            for (ferry_index at = i * n; at < i * n + n - 1; at++)
                hz[at] -= (real)0.7 * (ex[at + 1] - ex[at] + ey[at + n] - ey[at]);
    }
}

static ferry_status fdtd_naive(ferry_queue *queue, const void *data)
{
    const fdtd_data *d = data;
    ferry_index m = d->NX, n = d->NY;
    for (ferry_index t = 0; t < d->TMAX; t++) {
        FERRY_TRY(
            TYPED(fdtd_electric)(queue, ferry_range(m, n), n, d->fict + t, d->hz, d->ex, d->ey));
        FERRY_TRY(TYPED(fdtd_magnetic)(queue, ferry_range(m - 1, n - 1), n, d->ex, d->ey, d->hz));
    }
    return FERRY_OK;
}

FERRY_TUNABLE(fdtd_tile_steps, 4, 8, 12, 16, 20);
FERRY_TUNABLE(fdtd_sweep_steps, 2, 4, 8, 16, 32);

UNTIMED void fdtd_plan(workspace *space, void *data)
{
    fdtd_data *d = data;
    for (int k = 0; k < 3 && suits_patches(space->device); k++)
        RESERVE(space, d->spare[k], d->NX * d->NY);
}

static ferry_status fdtd_in_tiles(ferry_queue *queue, const fdtd_data *d)
{
    ferry_index cells = d->NX * d->NY;
    int most = ferry_tuned(queue, TUNED_AS("fdtd-2d"), &fdtd_tile_steps, cells, 16);
    real *const own[] = {d->ex, d->ey, d->hz};
    for (grid_pass p = first_pass(d->TMAX, most); p.passes; p = next_pass(p)) {
        tiling t = tile_grid(d->NX, d->NY, p.steps);
        real *const *from = p.returns ? d->spare : own, *const *to = p.returns ? own : d->spare;
        FERRY_TRY(TYPED(fdtd_tiles)(queue, tile_teams(t), t, d->fict + (p.steps ? p.done : 0),
                                    from[0], from[1], from[2], to[0], to[1], to[2]));
    }
    return FERRY_OK;
}

static ferry_status fdtd_tuned(ferry_queue *queue, const void *data)
{
    const fdtd_data *d = data;
    const ferry_device *device = ferry_queue_device(queue);
    if (suits_patches(device))
        return fdtd_in_tiles(queue, d);
    if (device->device_class == FERRY_GPU) /* a sweep has too few teams for one */
        return fdtd_naive(queue, d);
    int most = ferry_tuned(queue, TUNED_AS("fdtd-2d"), &fdtd_sweep_steps, d->NY,
                           steps_in_cache(3 * d->NY));
    for (sweep s = sweep_after(device, d->NX, 0, d->TMAX, most); s.steps;
         s = next_sweep(device, s, d->TMAX, most))
        FERRY_TRY(TYPED(fdtd_sweep)(queue, sweep_teams(s), s, d->NY, d->fict, d->ex, d->ey, d->hz));
    return FERRY_OK;
}

/* The quick check recomputes a 4 x 4 lattice of windows, which takes in the corners and edges. */
enum { FDTD_LATTICE = 4, FDTD_WINDOW = 256 };

/* A window's indices along one axis, and those that it depends on: one more each way in a step. */
typedef struct {
    ferry_index first, end, cone_first, cone_length;
} fdtd_span;

UNTIMED fdtd_span fdtd_span_at(ferry_index extent, ferry_index steps, ferry_index place)
{
    ferry_index length = extent < FDTD_WINDOW ? extent : FDTD_WINDOW;
    ferry_index first = (extent - length) * place / (FDTD_LATTICE - 1), end = first + length;
    ferry_index cone_first = first > steps ? first - steps : 0;
    return (fdtd_span){first, end, cone_first,
                       (end + steps < extent ? end + steps : extent) - cone_first};
}

/* Row by row, so that a step is one pass over the cone. Wrong values spread from its cut edges,
 * but do not reach the window. */
static void fdtd_advance_cone(ferry_index m, ferry_index n, double source, double *restrict ex,
                              double *restrict ey, double *restrict hz)
{
    for (ferry_index j = 0; j < n; j++)
        ey[j] = source;
    for (ferry_index i = 0; i < m; i++, ex += n, ey += n, hz += n) {
        for (ferry_index j = 1; j < n; j++)
            ex[j] -= 0.5 * (hz[j] - hz[j - 1]);
        if (i == m - 1)
            break;
        for (ferry_index j = 0; j < n; j++)
            ey[n + j] -= 0.5 * (hz[n + j] - hz[j]);
        for (ferry_index j = 0; j < n - 1; j++)
            hz[j] -= 0.7 * (ex[j + 1] - ex[j] + ey[n + j] - ey[j]);
    }
}

static ferry_status fdtd_check_window(const void *before, const void *after, double tolerance,
                                      ferry_index part)
{
    const fdtd_data *d = before, *got = after;
    fdtd_span rows = fdtd_span_at(d->NX, d->TMAX + 1, part / FDTD_LATTICE);
    fdtd_span cols = fdtd_span_at(d->NY, d->TMAX + 1, part % FDTD_LATTICE);
    ferry_index m = rows.cone_length, n = cols.cone_length;
    const real *inputs[] = {d->ex, d->ey, d->hz}, *outputs[] = {got->ex, got->ey, got->hz};
    const char *names[] = {"ex", "ey", "hz"};
    double *cone, largest = 0;
    FERRY_TRY(allocate_zeros(&cone, 3 * m * n, sizeof *cone));
    for (ferry_index at = 0; at < 3 * m * n; at++)
        cone[at] =
            inputs[at / n / m][(rows.cone_first + at / n % m) * d->NY + cols.cone_first + at % n];
    for (ferry_index t = 0; t < d->TMAX; t++)
        fdtd_advance_cone(m, n, d->fict[t], cone, cone + m * n, cone + 2 * m * n);

    ferry_status status = FERRY_OK;
    /* The first pass finds the scale of the second. */
    for (ferry_index pass = 0; pass < 2; pass++) {
        for (ferry_index at = 0; at < 3 * m * n && status == FERRY_OK; at++) {
            ferry_index field = at / n / m, i = rows.cone_first + at / n % m,
                        j = cols.cone_first + at % n;
            if (i < rows.first || i >= rows.end || j < cols.first || j >= cols.end)
                continue;
            if (pass == 0)
                largest = fmax(largest, fabs(cone[at]));
            else
                status = expect_near(names[field], i, j, outputs[field][i * d->NY + j], cone[at],
                                     tolerance * largest);
        }
    }
    free(cone);
    return status;
}

UNTIMED ferry_status fdtd_check(const void *before, const void *after, double tolerance)
{
    return check_parts(FDTD_LATTICE * FDTD_LATTICE, fdtd_check_window, before, after, tolerance);
}

#define DATA fdtd_data
const benchmark TYPED(fdtd_2d) = {
    IDENTITY("fdtd-2d"),
    .sizes = {SIZE(TMAX, {2, 10, 50, 50, 100}, ALWAYS(500)), SIZE(NX, GRID_SIZES, DOUBLING(512)),
              SIZE(NY, GRID_SIZES, DOUBLING(512))},
    .blocks = {ARRAY(ex, UPDATED, "NX NY"), ARRAY(ey, UPDATED, "NX NY"),
               ARRAY(hz, UPDATED, "NX NY"), ARRAY(fict, INPUT, "TMAX")},
    .dump = {.arrays = {"ex ey hz", "hz"}, .is_interleaved = true},
    .quick = {"sampled windows", fdtd_check},
    .cost = fdtd_cost,
    .stock = fdtd_stock,
    .reference = fdtd_reference,
    .naive = {.launch = fdtd_naive},
    .tuned = {.launch = fdtd_tuned, .plan = fdtd_plan},
};
#undef DATA
#endif
