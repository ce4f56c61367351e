/* The library's own selections, of words of 32 or 64 bits. */
#ifndef FERRY_ALGORITHMS_SELECT_KERNELS_H
#define FERRY_ALGORITHMS_SELECT_KERNELS_H

#include "algorithms/key_order.h"

#include <ferry/select.h>

/* They pick by the flags, or else the first of each run of equal keys. */
#define WORD_PARAMETERS ~, (FERRY_IN(uint8_t), flags), (FERRY_CONSTANT_ARG(int), picked_by)
enum { BY_FLAGS, BY_INTEGER_RUNS, BY_FLOAT_RUNS };

#define DECLARE_SELECTION(name, K)                                                         \
    FERRY_DECLARE_KERNEL(name##_staged_, FERRY_SELECTION_PARAMETERS_(K, WORD_PARAMETERS)); \
    FERRY_DECLARE_KERNEL(name##_direct_, FERRY_SELECTION_PARAMETERS_(K, WORD_PARAMETERS))

DECLARE_SELECTION(ferry_select_u32, uint32_t);
DECLARE_SELECTION(ferry_select_u64, uint64_t);

#define IS_PICKED(items, flags, k, ...)                         \
    (picked_by == BY_FLAGS ? (flags)[k] != 0                    \
     : (k) > 0             ? DIFFER((items)[k], (items)[(k)-1]) \
                           : ferry_first == 0 || DIFFER((items)[0], ferry_in[ferry_first - 1]))
#define DIFFER(a, b) \
    (ORDERED(a, picked_by == BY_FLOAT_RUNS) != ORDERED(b, picked_by == BY_FLOAT_RUNS))

#endif
