/* Stable sorts, and searches in sorted arrays: see docs/sorting.md. All arrays are in device
 * memory, and the calls are queued.
 *
 * Numbers have C's order, so -0 equals 0. All NaNs are equal, and greater than infinity. */
#ifndef FERRY_SORT_H
#define FERRY_SORT_H

#include <ferry/detail/merge_kernels.h>
#include <ferry/segments.h>

/* At file scope in a kernel file, with a function that tells whether its first argument comes
 * before its second:
 *
 *     FERRY_DEFINE_SORT(sort_particles, particle, is_nearer);
 *
 * defines `sort_particles`, which is like ferry_sort without its `type`. */
#define FERRY_DEFINE_SORT(name, type, less)                                                 \
    _Static_assert(sizeof(type) <= 256, "a sort's key has at most 256 bytes");              \
    typedef type FERRY_CAT_(name, _type_);                                                  \
    FERRY_FORCE_INLINE bool FERRY_CAT_(name, _before_)(type ferry_a, type ferry_b,          \
                                                       ferry_key_order_ ferry_order)        \
    {                                                                                       \
        return ferry_order.is_descending ? less(ferry_b, ferry_a) : less(ferry_a, ferry_b); \
    }                                                                                       \
    FERRY_MERGE_KERNELS_(name, FERRY_CAT_(name, _type_), FERRY_CAT_(name, _before_))        \
    FERRY_COMPARISON_(name, FERRY_CAT_(name, _type_))                                       \
    FERRY_SORT_FUNCTION_(name, type) struct ferry_defined_

#ifdef FERRY_DEVICE_COMPILER_
#define FERRY_DECLARE_SORT(name, type) struct ferry_declared_
#else
/* For a header. */
#define FERRY_DECLARE_SORT(name, type) FERRY_LINKAGE_ FERRY_SORT_HEAD_(name, type)

/* Zero is each field's default. Later releases may append fields. */
typedef struct ferry_sort_options {
    bool descending;
    int first_bit, end_bit;  /* an integer's bits that count, half-open; an end of 0 is its width */
    const void *values;      /* that follow their keys; NULL for each key's index */
    void *sorted_values;     /* may be `values` */
    size_t value_bytes;      /* of one; 4 or 8 for indices */
    ferry_segments segments; /* from ferry_by_offsets: each is sorted on its own */
} ferry_sort_options;

typedef enum ferry_bound { FERRY_LOWER_BOUND, FERRY_UPPER_BOUND } ferry_bound;

FERRY_BEGIN_C_

/* `type` is FERRY_I32 to FERRY_F64. `sorted` may be `keys`, or NULL if only the values are wanted.
 * `options` may be NULL. */
FERRY_API ferry_status ferry_sort(ferry_queue *queue, ferry_type type, ferry_index count,
                                  const void *keys, void *sorted,
                                  const ferry_sort_options *options);

/* Sets places[k] to how many of the ascending numbers are less than sought[k], or with
 * FERRY_UPPER_BOUND are not greater. */
FERRY_API ferry_status ferry_find_bounds(ferry_queue *queue, ferry_type type, ferry_bound bound,
                                         ferry_index sorted_count, const void *sorted,
                                         ferry_index count, const void *sought, int64_t *places);

FERRY_API ferry_status ferry_sort_by_(ferry_queue *queue, const char *name,
                                      const ferry_comparison_ *comparison, ferry_index count,
                                      const void *keys, void *sorted,
                                      const ferry_sort_options *options);

FERRY_END_C_
#endif

#define FERRY_SORT_HEAD_(name, T)                                                                \
    ferry_status name(ferry_queue *ferry_queue_, ferry_index ferry_count_, const T *ferry_keys_, \
                      T *ferry_sorted_, const ferry_sort_options *ferry_options_)

#if FERRY_HOST_CODE
#define FERRY_SORT_FUNCTION_(name, T)                                                    \
    FERRY_DECLARE_SORT(name, T);                                                         \
    FERRY_BOUND_LOCALLY_(name)                                                           \
    FERRY_SORT_HEAD_(name, T)                                                            \
    {                                                                                    \
        return ferry_sort_by_(ferry_queue_, __func__, &FERRY_CAT_(name, _comparison_),   \
                              ferry_count_, ferry_keys_, ferry_sorted_, ferry_options_); \
    }
#else
#define FERRY_SORT_FUNCTION_(name, T)
#endif

#endif
