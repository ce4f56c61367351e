/* Functions that come in two precisions, as ferry_NAMEf_ and ferry_NAME_. As in <tgmath.h>, any
 * argument but a float counts as a double. */
#ifndef FERRY_LOWERING_CORE_PRECISIONS_H
#define FERRY_LOWERING_CORE_PRECISIONS_H

// clang-format off
#ifdef __cplusplus
#define FERRY_BY_PRECISION_(name, x) ferry_##name##_of_(x)
/* Follows the definitions of both. */
#define FERRY_PAIR_PRECISIONS_(name)                                    \
    extern "C++" {                                                      \
    FERRY_INLINE_ auto ferry_##name##_of_(float x)                      \
    {                                                                   \
        return ferry_##name##f_(x);                                     \
    }                                                                   \
    template <typename T> FERRY_INLINE_ auto ferry_##name##_of_(T x)    \
    {                                                                   \
        return ferry_##name##_((double)x);                              \
    }                                                                   \
    }
#elif defined(FERRY_OVERLOADED_) /* OpenCL, where _Generic cannot pick a function */
#define FERRY_BY_PRECISION_(name, x) ferry_##name##_of_(x)
#define FERRY_PAIR_PRECISIONS_(name)                                                         \
    FERRY_OVERLOAD_(name, float, f_) FERRY_OVERLOAD_(name, double, _)                        \
    FERRY_OVERLOAD_(name, int, _) FERRY_OVERLOAD_(name, unsigned, _)                         \
    FERRY_OVERLOAD_(name, long, _) FERRY_OVERLOAD_(name, unsigned long, _)
#define FERRY_OVERLOAD_(name, type, suffix)                                                  \
    FERRY_OVERLOADED_ __typeof__(ferry_##name##suffix(0)) ferry_##name##_of_(type x)         \
    {                                                                                        \
        return ferry_##name##suffix(x);                                                      \
    }
#else
#define FERRY_BY_PRECISION_(name, x) \
    _Generic(+(x), float: ferry_##name##f_, default: ferry_##name##_)(x)
#define FERRY_PAIR_PRECISIONS_(name)
#endif

#define FERRY_FLOAT_BITS_  union { float real;  uint32_t bits; int32_t signed_bits; }
#define FERRY_DOUBLE_BITS_ union { double real; uint64_t bits; int64_t signed_bits; }
// clang-format on

#endif
