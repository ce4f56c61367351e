/* Whether strided arrays share a byte. Blocks side by side and interleaved arrays do not, although
 * each lies between the other's first byte and its last. */
#ifndef FERRY_RUNTIME_OVERLAP_H
#define FERRY_RUNTIME_OVERLAP_H

#include <ferry/view.h>

/* Runs of contiguous bytes, repeated along `rank` axes. No extent is 0, strides are in bytes, and
 * the whole span fits a ferry_index. */
typedef struct {
    const void *start;
    ferry_index run_bytes;
    int rank;
    const ferry_index *extent, *stride;
} strided_bytes;

/* Exact, but for answering true after `most_steps`. Two matrices take about a step a row at worst,
 * and arrays with the same strides a few steps in all. */
bool ferry_share_bytes(strided_bytes a, strided_bytes b, ferry_index most_steps);

/* Whether two of its runs share a byte. */
bool ferry_overlaps_itself(strided_bytes array);

#endif
