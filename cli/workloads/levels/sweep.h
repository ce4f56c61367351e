/* The bandwidth of reading or writing one footprint again and again. */
#ifndef CLI_LEVELS_SWEEP_H
#define CLI_LEVELS_SWEEP_H

#include "harness/measure.h"

typedef struct {
    size_t bytes;
    int threads; /* the device's units, or fewer of a CPU's */
    bool writes;
} sweep_case;

/* The least footprint that gives every unit enough to do. */
size_t smallest_sweep(const target *on, int threads);

/* The bytes that are swept: the case's, rounded down to equal slices. */
size_t swept_footprint(const target *on, sweep_case which);

/* The target's queue is the stand-in of a rehearsal. */
ferry_status rehearse_sweep(const target *on, sweep_case which);

/* `what` comes with its names, and perhaps its runs. The rest is filled in. */
measurement measure_sweep(harness *h, const target *on, sweep_case which, trial *what);

#endif
