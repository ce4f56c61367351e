#include "atomics.h"

FERRY_KERNEL(count_into_bins, (FERRY_IN(int32_t), bins), (FERRY_INOUT(int64_t), counts),
             (FERRY_INOUT(double), weights))
{
    /* Neighbouring iterations share a bin, which a vectorised loop must not lose. */
    FERRY_FOR(i) {
        ferry_atomic_add(&counts[bins[i]], 1);
        ferry_atomic_add(&weights[bins[i]], 0.5);
    }
}

#define T_IS_INTEGER 1

#define T int32_t
#define TYPED(name) name##_i32
#include "atomics_typed.h"

#define T uint32_t
#define TYPED(name) name##_u32
#include "atomics_typed.h"

#define T int64_t
#define TYPED(name) name##_i64
#include "atomics_typed.h"

#define T uint64_t
#define TYPED(name) name##_u64
#include "atomics_typed.h"

#undef T_IS_INTEGER
#define T_IS_INTEGER 0

#define T float
#define TYPED(name) name##_f32
#include "atomics_typed.h"

#define T double
#define TYPED(name) name##_f64
#include "atomics_typed.h"
