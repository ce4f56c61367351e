/* Reductions and scans of many segments of one array: see docs/sorting.md. All arrays are in device
 * memory. The calls are queued, and give the same bits from run to run. */
#ifndef FERRY_SEGMENTS_H
#define FERRY_SEGMENTS_H

#include <ferry/detail/segment_kernels.h>
#include <ferry/scan.h>
#include <ferry/type.h>

/* At file scope in a kernel file, with any reducer:
 *
 *     FERRY_DEFINE_SEGMENTS(highest, FERRY_MAX(double, value));
 *
 * defines highest_reduce and highest_scan, which are like the calls below without their `type`. */
#define FERRY_DEFINE_SEGMENTS(name, reducer) \
    FERRY_SEGMENT_KERNELS_(name, reducer)    \
    FERRY_SEGMENT_OPERATOR_(name)            \
    FERRY_SEGMENT_FUNCTIONS_(name, FERRY_CAT_(name, _type_)) struct ferry_defined_

#ifdef FERRY_DEVICE_COMPILER_
#define FERRY_DECLARE_SEGMENTS(name, type) struct ferry_declared_
#else
/* For a header. */
#define FERRY_DECLARE_SEGMENTS(name, type)                  \
    FERRY_LINKAGE_ FERRY_SEGMENTS_REDUCE_HEAD_(name, type); \
    FERRY_LINKAGE_ FERRY_SEGMENTS_SCAN_HEAD_(name, type)

/* Make one with the functions below; the fields are Ferry's own. */
typedef struct ferry_segments {
    bool has_offsets_, has_keys_;
    ferry_type type_;
    const void *array_;
    ferry_index count_;
    void *unique_;
    ferry_index *found_;
} ferry_segments;

/* `count` segments, whose count + 1 offsets of FERRY_I32 or FERRY_I64 rise from 0 to the number of
 * elements. Other offsets leave the output alone, and fail with FERRY_ERROR_KERNEL. */
static inline ferry_segments ferry_by_offsets(ferry_type type, const void *offsets,
                                              ferry_index count)
{
    ferry_segments segments = {true, false, type, offsets, count, NULL, NULL};
    return segments;
}

/* Each run of equal keys is a segment. The call also gives `unique` and `runs` as ferry_unique
 * does, unless they are NULL. */
static inline ferry_segments ferry_by_keys(ferry_type type, const void *keys, void *unique,
                                           ferry_index *runs)
{
    ferry_segments segments = {false, true, type, keys, 0, unique, NULL};
    segments.found_ = runs;
    return segments;
}

FERRY_BEGIN_C_

/* Sets out[s] to the sum of segment s of the `count` elements. Integer sums wrap around. */
FERRY_API ferry_status ferry_segments_reduce(ferry_queue *queue, ferry_type type,
                                             ferry_segments segments, ferry_index count,
                                             const void *in, void *out);

/* Prefix sums that start again at each segment. `out` may be `in`. */
FERRY_API ferry_status ferry_segments_scan(ferry_queue *queue, ferry_type type,
                                           ferry_scan_kind kind, ferry_segments segments,
                                           ferry_index count, const void *in, void *out);

/* `kind` is NULL for a reduction. */
FERRY_API ferry_status ferry_sweep_segments_(ferry_queue *queue, const char *name,
                                             const ferry_segment_operator_ *of,
                                             const ferry_scan_kind *kind, ferry_segments segments,
                                             ferry_index count, const void *in, void *out);

FERRY_END_C_
#endif

#define FERRY_SEGMENTS_REDUCE_HEAD_(name, T)                                                     \
    ferry_status FERRY_CAT_(name,                                                                \
                            _reduce)(ferry_queue * ferry_queue_, ferry_segments ferry_segments_, \
                                     ferry_index ferry_count_, const T *ferry_in_, T *ferry_out_)
#define FERRY_SEGMENTS_SCAN_HEAD_(name, T)                                                         \
    ferry_status FERRY_CAT_(name, _scan)(ferry_queue * ferry_queue_, ferry_scan_kind ferry_kind_,  \
                                         ferry_segments ferry_segments_, ferry_index ferry_count_, \
                                         const T *ferry_in_, T *ferry_out_)

#if FERRY_HOST_CODE
#define FERRY_SEGMENT_FUNCTIONS_(name, T)                                                         \
    FERRY_DECLARE_SEGMENTS(name, T);                                                              \
    FERRY_BOUND_LOCALLY_(FERRY_CAT_(name, _reduce))                                               \
    FERRY_SEGMENTS_REDUCE_HEAD_(name, T)                                                          \
    {                                                                                             \
        return ferry_sweep_segments_(ferry_queue_, __func__, &FERRY_CAT_(name, _operator_), NULL, \
                                     ferry_segments_, ferry_count_, ferry_in_, ferry_out_);       \
    }                                                                                             \
    FERRY_BOUND_LOCALLY_(FERRY_CAT_(name, _scan))                                                 \
    FERRY_SEGMENTS_SCAN_HEAD_(name, T)                                                            \
    {                                                                                             \
        return ferry_sweep_segments_(ferry_queue_, __func__, &FERRY_CAT_(name, _operator_),       \
                                     &ferry_kind_, ferry_segments_, ferry_count_, ferry_in_,      \
                                     ferry_out_);                                                 \
    }
#else
#define FERRY_SEGMENT_FUNCTIONS_(name, T)
#endif

#endif
