/* Sweeps over an array, many times in one launch. Team t has the t-th slice. */
#ifndef CLI_HARNESS_CEILINGS_KERNELS_H
#define CLI_HARNESS_CEILINGS_KERNELS_H

#include "harness/random.h"

/* In words. A slice is a multiple of the grain. */
enum { LEVEL_LINE = 8, LEVEL_SLICE_GRAIN = 4 * LEVEL_LINE };

/* No one way is the fastest on every processor and at every level. */
typedef enum {
    SWEEP_READ,
    SWEEP_READ_AHEAD,  /* with prefetches */
    SWEEP_TOUCH,       /* loads the first word of each line */
    SWEEP_TOUCH_AHEAD, /* the same with prefetches, in twice as many streams */
    SWEEP_WRITE,
    SWEEP_STREAM, /* writes past the caches */
    SWEEP_DAB,    /* stores two words of each line, which is thus both read and written */
    SWEEP_DAB_AHEAD,
    SWEEP_ADD, /* writes the sum of two thirds to the other, past the caches */
    SWEEP_WAYS
} sweep_way;

typedef struct {
    ferry_index slices, slice_length, passes;
    ferry_index rotation; /* how many slices a reading team moves on after each pass */
    uint64_t stamp;       /* a pass stores this plus its number from 1 */
    int32_t way;
} level_sweep;

FERRY_FUNCTION uint64_t level_word_at(ferry_index index)
{
    return random_word_at(1, index);
}

FERRY_FUNCTION ferry_index level_third(level_sweep sweep)
{
    return sweep.slice_length / LEVEL_LINE / 3 * LEVEL_LINE;
}

/* Gives each word its level_word_at(). */
FERRY_DECLARE_KERNEL(level_fill, (level_sweep, sweep), (FERRY_OUT(uint64_t), words));

#if FERRY_HOST_CODE
/* These launch the kernel of the sweep's way. A reading team leaves its sum in `sums`. */
ferry_status level_read(ferry_queue *queue, ferry_shape teams, level_sweep sweep,
                        const uint64_t *words, uint64_t *sums);
ferry_status level_write(ferry_queue *queue, ferry_shape teams, level_sweep sweep, uint64_t *words);
#endif

#endif
