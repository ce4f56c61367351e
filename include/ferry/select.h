/* Selecting elements, and finding runs of equal ones: see docs/sorting.md. All arrays are in device
 * memory, and elements keep their order. A count that a call gives is treated as a reduction's
 * result: the call waits only if it is in host memory. It may be NULL. */
#ifndef FERRY_SELECT_H
#define FERRY_SELECT_H

#include <ferry/detail/select_kernels.h>
#include <ferry/type.h>

/* At file scope in a kernel file, with a predicate and any further parameters of it:
 *
 *     FERRY_DEFINE_SELECT(select_above, double, is_above, (double, limit));
 *
 * defines select_above(queue, kind, count, in, out, selected, limit), which is like ferry_select.
 */
#define FERRY_DEFINE_SELECT(name, type, ...)                                                  \
    _Static_assert(sizeof(type) <= 256, "a selection's element has at most 256 bytes");       \
    FERRY_SELECTION_KERNELS_(name, type, FERRY_NO_FLAGS_, FERRY_CALL_PREDICATE_, __VA_ARGS__) \
    FERRY_SELECT_FUNCTION_(name, type, __VA_ARGS__) struct ferry_defined_

#ifdef FERRY_DEVICE_COMPILER_
#define FERRY_DECLARE_SELECT(...) struct ferry_declared_
#else
/* For a header: FERRY_DECLARE_SELECT(select_above, double, (double, limit)). */
#define FERRY_DECLARE_SELECT(name, ...) \
    FERRY_LINKAGE_ FERRY_SELECT_HEAD_(name, FERRY_FIRST_(__VA_ARGS__), __VA_ARGS__)

FERRY_BEGIN_C_

/* `flags` has a byte for each element. FERRY_KEEP copies those whose flag is not 0, FERRY_REMOVE
 * the others, and FERRY_PARTITION the former and then the latter. `selected` is how many come
 * first. `out` may be `in`, or NULL to count only. */
FERRY_API ferry_status ferry_select(ferry_queue *queue, ferry_select_kind kind, ferry_index count,
                                    const void *flags, const void *in, void *out,
                                    size_t element_bytes, ferry_index *selected);

/* Gives the first number and the length of each run of equal numbers. Either output may be NULL,
 * and `out` may be `in`. */
FERRY_API ferry_status ferry_unique(ferry_queue *queue, ferry_type type, ferry_index count,
                                    const void *in, void *out, int64_t *lengths, ferry_index *runs);

FERRY_END_C_
#endif

#endif
