/* The loops as Ferry's kernels. The file that includes this names its TABLE, and gives the types of
 * n and m. */
#include <ferry/kernel.h>

#if FERRY_HOST_CODE
#include "everyday.h"
#endif

#define INDEX ferry_index
#define UNROLL FERRY_UNROLL
#define ATOMIC_ADD ferry_atomic_add
#define INDICES(bounds) FERRY_CAT_(INDICES_, FERRY_COUNT_ bounds)
#define INDICES_2 i
#define INDICES_4 i, j
#define INDICES_6 i, j, k

// clang-format off
#define KERNEL(name, T, kind, sizes, x_parameter)                                                \
    FERRY_KERNEL(NAMED(name), (N_TYPE, n), (M_TYPE(kind, sizes), m), (FERRY_IN(int), index),     \
                 (FERRY_IN(T), a), (FERRY_IN(T), b), (FERRY_IN(T), c), x_parameter, (FERRY_OUT(T), y))
#define LOOP(name, T, kind, sizes, length, bounds, ...)    \
    KERNEL(name, T, kind, sizes, (FERRY_INOUT(T), x))      \
    {                                                      \
        FERRY_FOR(INDICES(bounds)) { __VA_ARGS__ }         \
    }
#define SUM(name, T, kind, sizes, length, bounds, ...)                      \
    KERNEL(name, T, kind, sizes, (FERRY_RESULT(T), sum))                    \
    {                                                                       \
        FERRY_REDUCE((INDICES(bounds)), FERRY_SUM(T, sum)) { __VA_ARGS__ }  \
    }
#include "loops.h"
#undef LOOP
#undef SUM

#if FERRY_HOST_CODE
#define SUM LOOP
#define LOOP(name, T, ...)                                                                           \
    static ferry_status run_##name(ferry_queue *queue, ferry_shape shape, const loop_arguments *given) \
    {                                                                                                \
        return NAMED(name)(queue, shape, PASS_ARGUMENTS(T, given));                                  \
    }
#include "loops.h" // NOLINT(readability-duplicate-include)
#undef LOOP

#define LOOP(name, ...) run_##name,
ferry_loop *const TABLE[] = {
#include "loops.h" // NOLINT(readability-duplicate-include)
};
#endif
// clang-format on
