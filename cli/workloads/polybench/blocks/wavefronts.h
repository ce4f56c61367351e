/* Recurrences over a square grid, in which a cell waits for cells above it and to its left.
 *
 * The cells with the same slope * i + j make a wave, and do not wait for each other. The grid is
 * copied so that each wave is contiguous. Teams then share the steps, as the stages of a pipeline:
 * in each launch, a stage takes the block of waves that the stage before has just left. */
#ifndef POLYBENCH_WAVEFRONTS_H
#define POLYBENCH_WAVEFRONTS_H

#include "workloads/polybench/blocks/spans.h"

enum { SKEW_BAND = 16, SKEW_LEAD = 8, MOST_STAGE_STEPS = 32 };

/* Cell i, j is element i of line (slope * i + j) mod n. Waves that share a line share no row. */
typedef struct {
    ferry_index n, slope, pitch;
} skewing;

/* Where a wave's line starts, given that of a wave at most n away. */
FERRY_FORCE_INLINE ferry_index line_beside(skewing s, ferry_index line, ferry_index waves)
{
    ferry_index size = s.n * s.pitch, moved = line + waves * s.pitch;
    return moved < 0 ? moved + size : moved >= size ? moved - size : moved;
}

FERRY_FORCE_INLINE ferry_index line_of(skewing s, ferry_index wave)
{
    return wave % s.n * s.pitch;
}

/* Copies a grid to its skewed form, or back. A team takes a band of rows. */
FERRY_KERNEL(TYPED(skew), (skewing, s), (int, undoes), (FERRY_IN(real), from),
             (FERRY_OUT(real), to))
{
    FERRY_TEAMS(band) {
        ferry_index top = band * SKEW_BAND, rows = lesser(SKEW_BAND, s.n - top);
        ferry_index first_line = line_of(s, s.slope * top);
        FERRY_TEAM_FOR(wave, 0, s.n) {
            ferry_index skewed = line_beside(s, first_line, wave) + top, plain = top * s.n,
                        j = wave;
            /* Processors do not foresee so long a stride. */
            for (int r = 0; r < SKEW_BAND; r += CACHE_LINE)
                FERRY_PREFETCH((undoes ? from : to) + skewed + r + SKEW_LEAD * s.pitch);
            for (ferry_index r = 0; r < rows; r++, plain += s.n) {
                if (undoes)
                    to[plain + j] = from[skewed + r];
                else
                    to[skewed + r] = from[plain + j];
                j += j < s.slope ? s.n - s.slope : -s.slope;
            }
        }
    }
}

typedef struct {
    ferry_index waves, block, lag; /* a step stays `lag` waves behind the one before */
    ferry_index stages, steps;     /* of one run through the grid */
    ferry_index steps_after, beat;
} pipeline;

FERRY_FORCE_INLINE span stage_steps_of(pipeline p, ferry_index stage)
{
    return span_of(p.steps * stage / p.stages, p.steps * (stage + 1) / p.stages);
}

FERRY_FORCE_INLINE span stage_waves(pipeline p, ferry_index stage, ferry_index step)
{
    ferry_index first = (p.beat - stage) * p.block - step * p.lag;
    return overlap(span_of(first, first + p.block), span_of(0, p.waves));
}

#if FERRY_HOST_CODE
/* Lines are an odd number of cache lines apart, or they would compete for a few sets. */
static inline skewing skewing_of(ferry_index n, ferry_index slope)
{
    return (skewing){n, slope, (divide_up(n, CACHE_LINE) | 1) * CACHE_LINE};
}

static inline ferry_index skewed_count(skewing s)
{
    return s.n * s.pitch;
}

static inline ferry_status skew(ferry_queue *queue, skewing s, const real *grid, real *skewed)
{
    return TYPED(skew)(queue, ferry_teams(divide_up(s.n, SKEW_BAND), FERRY_AUTO), s, false, grid,
                       skewed);
}

static inline ferry_status unskew(ferry_queue *queue, skewing s, const real *skewed, real *grid)
{
    return TYPED(skew)(queue, ferry_teams(divide_up(s.n, SKEW_BAND), FERRY_AUTO), s, true, skewed,
                       grid);
}

/* At its first beat. It has no steps after its last. */
static inline pipeline start_pipeline(const ferry_device *device, skewing s, ferry_index steps,
                                      ferry_index block, ferry_index lag)
{
    ferry_index stages = lesser(steps, device->compute_units);
    ferry_index taken = lesser(steps, stages * MOST_STAGE_STEPS);
    return (pipeline){(s.slope + 1) * (s.n - 1) + 1, block, lag, stages, taken, steps - taken, 0};
}

static inline void next_beat(pipeline *p)
{
    if (++p->beat < divide_up(p->waves + (p->steps - 1) * p->lag, p->block) + p->stages - 1)
        return;
    p->beat = 0;
    p->steps = lesser(p->steps, p->steps_after);
    p->steps_after -= p->steps;
    p->stages = lesser(p->stages, p->steps);
}
#endif

#endif
