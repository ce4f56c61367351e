/* What a file that is built with -ffast-math needs on the host. */
#ifndef FERRY_LOWERING_HOST_FAST_MATH_H
#define FERRY_LOWERING_HOST_FAST_MATH_H

#include <ferry/lowering/core/precisions.h>

/* The optimiser may take an infinity that it can see for unreachable code. The processor compares
 * one as it always does, so the reducers' identity is hidden. */
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#undef FERRY_INFINITY_
#define FERRY_INFINITY_(type) ((type)(FERRY_IS_FLOATING_(type) ? ferry_hidden_infinity_() : 0.0F))

FERRY_FORCE_INLINE float ferry_hidden_infinity_(void)
{
    FERRY_FLOAT_BITS_ infinity;
    uint32_t bits = 0x7F800000U;
    __asm__("" : "+r"(bits));
    infinity.bits = bits;
    return infinity.real;
}
#endif

/* gcc merges the sine and the cosine of one angle into sincos, which older versions cannot
 * vectorise. So the cosine gets the angle's magnitude, in a form that gcc cannot see through. */
#if defined(__FAST_MATH__) && defined(FERRY_PASS_) && defined(__AVX2__) && !defined(__clang__) && \
    __GNUC__ < 16 && !defined(cos)
#define cos(x) cos(__builtin_constant_p(x) ? (x) : ferry_magnitude_(x))
#define cosf(x) cosf(__builtin_constant_p(x) ? (float)(x) : ferry_magnitudef_(x))

FERRY_FORCE_INLINE double ferry_magnitude_(double x)
{
    FERRY_DOUBLE_BITS_ number = {x};
    number.bits &= UINT64_MAX >> 1;
    return number.real;
}

FERRY_FORCE_INLINE float ferry_magnitudef_(float x)
{
    FERRY_FLOAT_BITS_ number = {x};
    number.bits &= UINT32_MAX >> 1;
    return number.real;
}
#endif

#endif
