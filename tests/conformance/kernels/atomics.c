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

FERRY_KERNEL(use_other_types, (ferry_index, n), (FERRY_INOUT(long long), longs),
             (FERRY_INOUT(unsigned long long), bits), (FERRY_INOUT(ferry_c64), wide),
             (FERRY_OUT(ferry_c32), narrow))
{
    FERRY_SCRATCH(ferry_c32, own, 1);
    FERRY_TEAMS(team) {
        FERRY_SINGLE *own = ferry_c32_make(0, 0);
        FERRY_TEAM_FOR(j, 0, n) {
            ferry_atomic_add(wide, ferry_c64_make((double)j, (double)-j));
            ferry_atomic_add(own, ferry_c32_make((float)j, (float)-j));
            ferry_atomic_add(longs, j * (1LL << 32));
            ferry_atomic_min(longs + 1, -j * (1LL << 32));
            ferry_atomic_compare_exchange(longs + 2, 0, ferry_atomic_load(longs + 3));
            ferry_atomic_max(bits, ~0ULL - (unsigned long long)j);
            ferry_atomic_or(bits + 1, 1ULL << j % 64);
            ferry_atomic_add(bits + 2, 1);
        }
        FERRY_SINGLE narrow[team] = *own;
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
