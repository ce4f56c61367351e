/* Several steps in one sweep down the rows of a grid, in place, for devices with large caches.
 * Each step follows one row behind the step before, so a few rows a step stay in cache.
 *
 * A team's band of rows shrinks at both ends with each step, to a trapezoid that needs nothing from
 * the other bands. A second launch fills the wedges between the trapezoids. */
#ifndef POLYBENCH_TRAPEZOIDS_H
#define POLYBENCH_TRAPEZOIDS_H

#include "workloads/polybench/blocks/spans.h"

typedef struct {
    ferry_index rows, bands;
    ferry_index done, steps; /* before this sweep, and in it */
    ferry_index fills_wedges;
} sweep;

/* A team's rows, once the trapezoids have lost `at_top` and `at_bottom` rows. */
FERRY_FORCE_INLINE span swept_rows(sweep s, ferry_index team, ferry_index at_top,
                                   ferry_index at_bottom)
{
    ferry_index height = s.rows / s.bands, cut = (team + 1) * height;
    if (s.fills_wedges)
        return span_of(cut - at_bottom, cut + at_top);
    return span_of(team == 0 ? 0 : cut - height + at_top,
                   team == s.bands - 1 ? s.rows : cut - at_bottom);
}

/* A team's step k takes row front - k, for each of these fronts. */
FERRY_FORCE_INLINE span sweep_fronts(sweep s, ferry_index team)
{
    return span_of(swept_rows(s, team, 0, 0).first - 1,
                   swept_rows(s, team, s.steps, 0).end + s.steps);
}

/* The aligned part of some cells, which may be empty. A misaligned store takes twice as long. */
FERRY_FORCE_INLINE span whole_vectors(ferry_index first, ferry_index end)
{
    const ferry_index width = FERRY_VECTOR_BYTES / sizeof(real);
    first = divide_up(first, width) * width;
    return span_of(first, greater(end / width * width, first));
}

/* Counts past a gap. */
FERRY_FORCE_INLINE ferry_index skipping(span gap, ferry_index index)
{
    return index < gap.first ? index : index + gap.end - gap.first;
}

#if FERRY_HOST_CODE
/* The default number of steps in a sweep: their rows fill half of a small second-level cache. */
static inline int steps_in_cache(ferry_index cells_a_step)
{
    int steps = 32;
    while (steps > 2 && bytes_of(steps * cells_a_step) > 256 << 10)
        steps /= 2;
    return steps;
}

/* The trapezoids of the sweep that follows `done` steps. It has no steps after the last. */
static inline sweep sweep_after(const ferry_device *device, ferry_index rows, ferry_index done,
                                ferry_index total, int most_steps)
{
    ferry_index left = total - done;
    ferry_index steps = left ? divide_up(left, divide_up(left, most_steps)) : 0;
    /* Wedges must not touch. */
    ferry_index bands = greater(lesser(device->compute_units, rows / (2 * steps + 2)), 1);
    return (sweep){rows, bands, done, steps, false};
}

static inline sweep next_sweep(const ferry_device *device, sweep s, ferry_index total,
                               int most_steps)
{
    if (s.fills_wedges || s.bands == 1)
        return sweep_after(device, s.rows, s.done + s.steps, total, most_steps);
    s.fills_wedges = true;
    return s;
}

static inline ferry_shape sweep_teams(sweep s)
{
    return ferry_teams(s.bands - s.fills_wedges, FERRY_AUTO);
}
#endif

#endif
