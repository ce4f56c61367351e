/* Atomics on CUDA and HIP. A value's type follows the pointer's, as it would in C. The backend
 * supplies ferry_four_words_, which one instruction can move, and may supply FERRY_ADD_REAL_. */
#ifndef FERRY_LOWERING_GPU_ATOMICS_H
#define FERRY_LOWERING_GPU_ATOMICS_H

template <typename T> struct ferry_same_ {
    typedef T type;
};
template <int bytes> struct ferry_bits_ {
    typedef ferry_four_words_ type;
};
template <> struct ferry_bits_<4> {
    typedef unsigned type;
};
template <> struct ferry_bits_<8> {
    typedef unsigned long long type;
};
#define FERRY_SAME_ typename ferry_same_<T>::type
#define FERRY_BITS_ typename ferry_bits_<sizeof(T)>::type

template <typename To, typename From> FERRY_INLINE_ To ferry_recast_(From from)
{
    union {
        From from;
        To to;
    } both = {from};
    return both.to;
}

template <typename T> FERRY_INLINE_ T ferry_atomic_load(const T *at)
{
    return *(const volatile T *)at;
}
template <typename T> FERRY_INLINE_ void ferry_atomic_store(T *at, FERRY_SAME_ value)
{
    *(volatile T *)at = value;
}

template <typename T>
FERRY_INLINE_ T ferry_atomic_compare_exchange(T *at, FERRY_SAME_ expected, FERRY_SAME_ value)
{
    return ferry_recast_<T>(atomicCAS((FERRY_BITS_ *)at, ferry_recast_<FERRY_BITS_>(expected),
                                      ferry_recast_<FERRY_BITS_>(value)));
}

#define FERRY_ATOMIC_ON_BITS_(name, native)                                                    \
    template <typename T> FERRY_INLINE_ T name(T *at, FERRY_SAME_ value)                       \
    {                                                                                          \
        return ferry_recast_<T>(native((FERRY_BITS_ *)at, ferry_recast_<FERRY_BITS_>(value))); \
    }
#define FERRY_ATOMIC_AS_(name, native, type, native_type)     \
    FERRY_INLINE_ type name(type *at, type value)             \
    {                                                         \
        return native((native_type *)at, (native_type)value); \
    }
#define FERRY_ATOMIC_EXTREME_(name, native, beats)                         \
    FERRY_ATOMIC_AS_(name, native, int32_t, int)                           \
    FERRY_ATOMIC_AS_(name, native, uint32_t, unsigned)                     \
    FERRY_ATOMIC_AS_(name, native, int64_t, long long)                     \
    FERRY_ATOMIC_AS_(name, native, uint64_t, unsigned long long)           \
    FERRY_ATOMIC_AS_(name, native, long long, long long)                   \
    FERRY_ATOMIC_AS_(name, native, unsigned long long, unsigned long long) \
    FERRY_ATOMIC_RETRY_(name, float, uint32_t, beats)                      \
    FERRY_ATOMIC_RETRY_(name, double, uint64_t, beats)
#define FERRY_ATOMIC_RETRY_(name, type, bits, beats)                      \
    FERRY_INLINE_ type name(type *at, type value)                         \
    {                                                                     \
        type old = ferry_atomic_load(at), tried;                          \
        do {                                                              \
            tried = old;                                                  \
            if (value beats old)                                          \
                old = ferry_atomic_compare_exchange(at, tried, value);    \
        } while (ferry_recast_<bits>(old) != ferry_recast_<bits>(tried)); \
        return old;                                                       \
    }

FERRY_ATOMIC_ON_BITS_(ferry_atomic_exchange, atomicExch)
FERRY_ATOMIC_ON_BITS_(ferry_atomic_and, atomicAnd)
FERRY_ATOMIC_ON_BITS_(ferry_atomic_or, atomicOr)
FERRY_ATOMIC_ON_BITS_(ferry_atomic_xor, atomicXor)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, int32_t, int)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, uint32_t, unsigned)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, int64_t, unsigned long long)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, uint64_t, unsigned long long)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, long long, unsigned long long)
FERRY_ATOMIC_AS_(ferry_atomic_add, atomicAdd, unsigned long long, unsigned long long)
#ifndef FERRY_ADD_REAL_
#define FERRY_ADD_REAL_ atomicAdd
#endif
FERRY_ATOMIC_AS_(ferry_atomic_add, FERRY_ADD_REAL_, float, float)
FERRY_ATOMIC_AS_(ferry_atomic_add, FERRY_ADD_REAL_, double, double)
FERRY_ATOMIC_EXTREME_(ferry_atomic_min, atomicMin, <)
FERRY_ATOMIC_EXTREME_(ferry_atomic_max, atomicMax, >)

#define FERRY_MORE_ATOMIC_ADDS_(define, type) define(FERRY_INLINE_ type ferry_atomic_add, , type)

#define ferry_fence() __threadfence()

#endif
