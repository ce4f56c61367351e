/* A = L U without pivoting, by recursion: nearly all the work is in matrix products. */
#ifndef POLYBENCH_BLOCKED_FACTORISATION_H
#define POLYBENCH_BLOCKED_FACTORISATION_H

#include "workloads/polybench/blocks/panel_by_patches.h"
#include "workloads/polybench/blocks/panel_by_strips.h"
#include "workloads/polybench/blocks/real_gemm.h"

#if FERRY_HOST_CODE
FERRY_TUNABLE(panel_width, STRIPED_PANEL, PATCHED_PANEL);
FERRY_TUNABLE(update_depth, 128, 256, 512, 1024, 2048);
FERRY_TUNABLE(triangle_rows, 64, 128, 256, 1024, 4096);

typedef struct {
    ferry_queue *queue;
    ferry_index n, panel_width, update_depth;
    ferry_index triangle_rows; /* a triangle no larger is updated as a square */
    int form;
    real *upper, *lower;
} factorisation;

static ferry_status launch_panel(const factorisation *f, ferry_index first, bool finishes_corners)
{
    panel p = {f->n, first, f->form, finishes_corners};
    ferry_index tiles = divide_up(f->n - first, f->panel_width) - !finishes_corners;
    if (tiles == 0)
        return FERRY_OK;
    if (f->panel_width == PATCHED_PANEL) {
        ferry_shape teams =
            ferry_with_scratch(ferry_teams(tiles, PATCH_LANES), sizeof(patch_scratch));
        return TYPED(panel_by_patches)(f->queue, teams, p, f->upper, f->lower);
    }
    ferry_index share =
        finishes_corners ? 1 : divide_up(tiles, ferry_queue_device(f->queue)->compute_units);
    ferry_shape teams =
        ferry_with_scratch(ferry_teams(divide_up(tiles, share), 1), sizeof(strip_scratch));
    return TYPED(panel_by_strips)(f->queue, teams, p, f->upper, f->lower, share * STRIP_WIDTH);
}

typedef struct {
    ferry_index first, end;
} span;

static ferry_index middle_of(const factorisation *f, span s)
{
    return s.first + divide_up(s.end - s.first, 2 * f->panel_width) * f->panel_width;
}

static ferry_status update_block(const factorisation *f, span pivots, span rows, span columns)
{
    ferry_index n = f->n;
    if (rows.first == rows.end || columns.first == columns.end)
        return FERRY_OK;
    return real_gemm(f->queue, FERRY_NO_TRANSPOSE, FERRY_NO_TRANSPOSE, rows.end - rows.first,
                     columns.end - columns.first, pivots.end - pivots.first, -1,
                     f->lower + rows.first * n + pivots.first, n,
                     f->upper + pivots.first * n + columns.first, n, 1,
                     f->upper + rows.first * n + columns.first, n);
}

/* Updates these rows from the diagonal to column `end`, and a little of what is left of it. */
static ferry_status update_upper(const factorisation *f, span pivots, span rows, ferry_index end)
{
    if (rows.end - rows.first <= f->triangle_rows)
        return update_block(f, pivots, rows, (span){rows.first, end});
    ferry_index middle = middle_of(f, rows);
    FERRY_TRY(update_upper(f, pivots, (span){rows.first, middle}, middle));
    FERRY_TRY(update_block(f, pivots, (span){rows.first, middle}, (span){middle, end}));
    return update_upper(f, pivots, (span){middle, rows.end}, end);
}

/* Finds these rows of U and columns of L, once all earlier pivots have updated them. */
static ferry_status factorise_band(const factorisation *f, span band)
{
    while (band.end - band.first > f->panel_width) {
        span done = {band.first, lesser(middle_of(f, band), band.first + f->update_depth)};
        FERRY_TRY(factorise_band(f, done));
        band.first = done.end;
        if (f->form == SYMMETRIC) {
            FERRY_TRY(update_upper(f, done, band, f->n));
        } else {
            FERRY_TRY(update_block(f, done, band, (span){band.first, f->n}));
            FERRY_TRY(update_block(f, done, (span){band.end, f->n}, band));
        }
    }
    return launch_panel(f, band.first, false);
}

/* See PANEL_PARAMETERS for the arrays. `name` is the benchmark's, for the tuner. */
static ferry_status blocked_factorise(ferry_queue *queue, const char *name, int form, ferry_index n,
                                      real *upper, real *lower)
{
    const ferry_device *device = ferry_queue_device(queue);
    bool is_gpu = device->device_class == FERRY_GPU && device->max_team_size >= PATCH_LANES;
    factorisation f = {.queue = queue, .n = n, .form = form, .upper = upper, .lower = lower};
    f.panel_width =
        ferry_tuned(queue, name, &panel_width, n, is_gpu ? PATCHED_PANEL : STRIPED_PANEL);
    f.update_depth = ferry_tuned(queue, name, &update_depth, n, is_gpu ? 1024 : 256);
    if (form == SYMMETRIC)
        f.triangle_rows = ferry_tuned(queue, name, &triangle_rows, n, is_gpu ? 1024 : 64);
    FERRY_TRY(factorise_band(&f, (span){0, n}));
    return launch_panel(&f, 0, true);
}
#endif

#endif
