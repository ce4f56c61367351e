/* Atomics for the host's compiler. */
#ifndef FERRY_LOWERING_HOST_ATOMICS_H
#define FERRY_LOWERING_HOST_ATOMICS_H

#include <ferry/lowering/host/atomic_types.h>

#define FERRY_ATOMICS_(type)                                                                \
    FERRY_INLINE_ type FERRY_ATOMIC_NAME_(load, type)(const type *at)                       \
    {                                                                                       \
        type old;                                                                           \
        __atomic_load(at, &old, __ATOMIC_RELAXED);                                          \
        return old;                                                                         \
    }                                                                                       \
    FERRY_INLINE_ void FERRY_ATOMIC_NAME_(store, type)(type * at, type value)               \
    {                                                                                       \
        __atomic_store(at, &value, __ATOMIC_RELAXED);                                       \
    }                                                                                       \
    FERRY_INLINE_ type FERRY_ATOMIC_NAME_(exchange, type)(type * at, type value)            \
    {                                                                                       \
        type old;                                                                           \
        __atomic_exchange(at, &value, &old, __ATOMIC_RELAXED);                              \
        return old;                                                                         \
    }                                                                                       \
    FERRY_INLINE_ type FERRY_ATOMIC_NAME_(compare_exchange, type)(type * at, type expected, \
                                                                  type value)               \
    {                                                                                       \
        (void)FERRY_SWAP_IF_(at, &expected, &value);                                        \
        return expected;                                                                    \
    }                                                                                       \
    FERRY_ATOMIC_RETRY_(type, min, value < old, value)                                      \
    FERRY_ATOMIC_RETRY_(type, max, value > old, value)

#define FERRY_SWAP_IF_(at, expected, value) \
    __atomic_compare_exchange(at, expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)

#define FERRY_ATOMIC_RETRY_(type, operation, changes, result)                     \
    FERRY_INLINE_ type FERRY_ATOMIC_NAME_(operation, type)(type * at, type value) \
    {                                                                             \
        type old = FERRY_ATOMIC_NAME_(load, type)(at);                            \
        while (changes) {                                                         \
            type next = result;                                                   \
            if (FERRY_SWAP_IF_(at, &old, &next))                                  \
                break;                                                            \
        }                                                                         \
        return old;                                                               \
    }

#define FERRY_INTEGER_ATOMICS_(type)                                        \
    FERRY_ATOMICS_(type)                                                    \
    FERRY_INLINE_ type FERRY_ATOMIC_NAME_(add, type)(type * at, type value) \
    {                                                                       \
        return __atomic_fetch_add(at, value, __ATOMIC_RELAXED);             \
    }
#define FERRY_FLOATING_ATOMICS_(type) \
    FERRY_ATOMICS_(type) FERRY_ATOMIC_RETRY_(type, add, true, old + value)

FERRY_INTEGER_ATOMICS_(int32_t)
FERRY_INTEGER_ATOMICS_(uint32_t)
FERRY_INTEGER_ATOMICS_(int64_t)
FERRY_INTEGER_ATOMICS_(uint64_t)
FERRY_INTEGER_ATOMICS_(ferry_llong_)
FERRY_INTEGER_ATOMICS_(ferry_ullong_)
FERRY_FLOATING_ATOMICS_(float)
FERRY_FLOATING_ATOMICS_(double)

#define ferry_atomic_load(at) FERRY_ATOMIC_FOR_(load, at)(at)
#define ferry_atomic_store(at, value) FERRY_ATOMIC_FOR_(store, at)(at, value)
#define ferry_atomic_exchange(at, value) FERRY_ATOMIC_FOR_(exchange, at)(at, value)
#define ferry_atomic_compare_exchange(at, expected, value) \
    FERRY_ATOMIC_FOR_(compare_exchange, at)(at, expected, value)
#define ferry_atomic_min(at, value) FERRY_ATOMIC_FOR_(min, at)(at, value)
#define ferry_atomic_max(at, value) FERRY_ATOMIC_FOR_(max, at)(at, value)
#define ferry_atomic_and(at, value) __atomic_fetch_and(at, value, __ATOMIC_RELAXED)
#define ferry_atomic_or(at, value) __atomic_fetch_or(at, value, __ATOMIC_RELAXED)
#define ferry_atomic_xor(at, value) __atomic_fetch_xor(at, value, __ATOMIC_RELAXED)

FERRY_INLINE_ void ferry_fence(void)
{
#ifdef __x86_64__
    __builtin_ia32_sfence(); /* streaming stores are outside C's memory model */
#endif
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
}

#endif
