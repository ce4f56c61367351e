/* The bandwidth of going through one array again and again. */
#ifndef CLI_HARNESS_CEILINGS_SWEEP_H
#define CLI_HARNESS_CEILINGS_SWEEP_H

#include "harness/measure.h"
#include "kernels.h"

typedef enum {
    EVEN_SLICES,      /* a few for each unit, which together are nearly the bytes asked for */
    STAGGERED_SLICES, /* the same, with streams that are never a power of two apart */
    SHORT_SLICES      /* as many as it takes, in one pass: a GPU's usual way through memory */
} sweep_layout;

/* Its sweeps may go different ways, but those that read come first. */
typedef struct {
    ferry_queue *queue;
    level_sweep sweep;
    ferry_shape teams;
    uint64_t *words, *sums;
    uint64_t sum_of_words, sum_of_lines; /* as filled; the second is of each line's first word */
    uint64_t background;                 /* what a way that skips words finds in them */
} swept_array;

/* The least footprint that gives every unit enough to do. */
size_t smallest_sweep(const target *on, int threads);

/* `threads` are the device's units, or fewer of a CPU's. The first measurement allocates. */
swept_array plan_sweep(const target *on, size_t bytes, int threads, sweep_layout layout);
void free_sweep(swept_array *array);

size_t swept_footprint(const swept_array *array);

/* The array's queue is the stand-in of a rehearsal. */
ferry_status rehearse_sweep(swept_array *array);

/* `what` comes with its names, and perhaps its runs. The rest is filled in. */
measurement measure_sweep(harness *h, const target *on, swept_array *array, sweep_way way,
                          trial *what);

#endif
