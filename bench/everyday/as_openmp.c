/* The loops under `omp parallel for simd`, with int indices. The build compiles this file for each
 * instruction set, as ferry-cc does a kernel file. */
#include "../peers/passes.h"
#include "everyday.h"

#include <math.h>

#define INDEX int
#define UNROLL _Pragma("GCC unroll 64")
#define ATOMIC_ADD(at, value) FERRY_STATEMENTS_(_Pragma("omp atomic") * (at) += (value);)

// clang-format off
#define NEST_2(sharing, summing, i0, i1)                  \
    FERRY_PRAGMA_(omp parallel for simd sharing summing)  \
    for (int i = i0; i < i1; i++)
#define NEST_4(sharing, summing, i0, i1, j0, j1)          \
    FERRY_PRAGMA_(omp parallel for sharing summing)       \
    for (int i = i0; i < i1; i++)                         \
    FERRY_PRAGMA_(omp simd summing)                       \
    for (int j = j0; j < j1; j++)
#define NEST_6(sharing, summing, i0, i1, j0, j1, k0, k1)  \
    FERRY_PRAGMA_(omp parallel for sharing summing)       \
    for (int i = i0; i < i1; i++)                         \
    for (int j = j0; j < j1; j++)                         \
    FERRY_PRAGMA_(omp simd summing)                       \
    for (int k = k0; k < k1; k++)
#define NEST(nest, ...) nest(__VA_ARGS__)

#define FUNCTION(name, T, declare_m, sharing, summing, ending, bounds, ...)                    \
    static void name(const loop_arguments *given)                                              \
    {                                                                                          \
        const int n = given->n, *const index = given->index;                                   \
        const T *const a = given->a, *const b = given->b, *const c = given->c;                 \
        T *const x = given->x, *const y = given->y, sum = 0;                                   \
        declare_m;                                                                             \
        NEST(BY_BOUNDS(NEST, bounds), sharing, summing, FERRY_SPREAD_ bounds) { __VA_ARGS__ }  \
        ending;                                                                                \
    }

/* An enum, since OpenMP hands even a const variable to its threads through memory. */
#define SPECIAL_LISTED(name, T, sizes, ...) FUNCTION(name, T, enum { m = M sizes }, , __VA_ARGS__)
#define SPECIAL_UNEVEN(name, T, sizes, ...) \
    FUNCTION(name, T, const int m = given->m, schedule(dynamic, 1 + n / 1024), __VA_ARGS__)
#define SPECIAL_EVEN FERRY_NOTHING_
#define FORMS(name, T, kind, sizes, ...)                             \
    FUNCTION(plain_##name, T, const int m = given->m, , __VA_ARGS__) \
    SPECIAL_##kind(special_##name, T, sizes, __VA_ARGS__)

#define LOOP(name, T, kind, sizes, length, ...) FORMS(name, T, kind, sizes, , , __VA_ARGS__)
#define SUM(name, T, kind, sizes, length, ...) \
    FORMS(name, T, kind, sizes, reduction(+ : sum), *x = sum, __VA_ARGS__)
#include "loops.h"
#undef LOOP
#undef SUM

#define IF_EVEN(function) NULL
#define IF_UNEVEN(function) function
#define IF_LISTED(function) function
#define SUM LOOP
#define LOOP(name, T, kind, ...) {plain_##name, IF_##kind(special_##name)},
const openmp_loop IN_THIS_PASS(openmp_loops)[] = {
#include "loops.h" // NOLINT(readability-duplicate-include)
};
// clang-format on
