/* What other algorithms need of segments. */
#ifndef FERRY_ALGORITHMS_SEGMENTS_SWEEP_H
#define FERRY_ALGORITHMS_SEGMENTS_SWEEP_H

#include "algorithms/arrays.h"

#include <ferry/segments.h>

/* A reduction or a scan, whose arrays have been checked. */
typedef struct {
    const char *name;
    const ferry_segment_operator_ *of;
    ferry_index count, segments;
    bool is_by_keys;                    /* so `segments` is only a bound */
    const ferry_index *longest, *found; /* as ferry_cut_merge_path takes them */
    ferry_sweep_ launch; /* its step, its offsets with their bytes, and `in` and `out` are given */
    ferry_index tile;
    size_t scratch_bytes;
} segment_sweep;

void ferry_carve_sweep(const ferry_queue *queue, segment_sweep *sweep, carving *memory);
ferry_status ferry_run_sweep(ferry_queue *queue, const segment_sweep *sweep);

/* For one of the six number types. */
const ferry_segment_operator_ *ferry_sums_of(ferry_type type);

/* Checks the description, and gives the array of the offsets or the keys. */
ferry_status ferry_check_segments(const ferry_queue *queue, const char *call,
                                  ferry_segments segments, ferry_index count,
                                  array_argument *array);

#endif
