/* The quick functions for run-time compilers. A lowering whose device has instructions of a known
 * error defines FERRY_APPROXIMATE_(name, x) for floats, with the names sqrt, rsqrt, exp2, log2, sin
 * and cos. Doubles and other devices get the compiler's ordinary functions: OpenCL bounds the
 * errors of those, and not of its native ones. */
#ifndef FERRY_LOWERING_GPU_QUICK_H
#define FERRY_LOWERING_GPU_QUICK_H

#define FERRY_QUICK_(name, in_double, in_float)          \
    FERRY_INLINE_ double ferry_quick_##name##_(double x) \
    {                                                    \
        return in_double;                                \
    }                                                    \
    FERRY_INLINE_ float ferry_quick_##name##f_(float x)  \
    {                                                    \
        return in_float;                                 \
    }

#ifdef FERRY_APPROXIMATE_
FERRY_QUICK_(sqrt, sqrt(x), FERRY_APPROXIMATE_(sqrt, x))
FERRY_QUICK_(rsqrt, rsqrt(x), FERRY_APPROXIMATE_(rsqrt, x))
FERRY_QUICK_(exp, exp(x), FERRY_APPROXIMATE_(exp2, x * 1.44269504F))
FERRY_QUICK_(log, log(x), FERRY_APPROXIMATE_(log2, x) * 0.693147181F)
FERRY_QUICK_(sin, sin(x), FERRY_APPROXIMATE_(sin, x))
FERRY_QUICK_(cos, cos(x), FERRY_APPROXIMATE_(cos, x))
#else
FERRY_QUICK_(sqrt, sqrt(x), sqrtf(x))
FERRY_QUICK_(rsqrt, rsqrt(x), rsqrt(x))
FERRY_QUICK_(exp, exp(x), expf(x))
FERRY_QUICK_(log, log(x), logf(x))
FERRY_QUICK_(sin, sin(x), sinf(x))
FERRY_QUICK_(cos, cos(x), cosf(x))
#endif

#include <ferry/lowering/core/quick.h>

/* The backend defines FERRY_FAST_MATH_ for a file that was built with -ffast-math. Divisions and
 * square roots are left to the compiler's options, so that it can still merge them. */
#if defined(FERRY_FAST_MATH_) && defined(FERRY_APPROXIMATE_)
/* Unlike the vendors' own, this takes a negative base to a whole power. A constant exponent leaves
 * none of the tests. */
FERRY_INLINE_ float ferry_quick_powf_(float x, float y)
{
    float size = FERRY_APPROXIMATE_(exp2, y * FERRY_APPROXIMATE_(log2, fabsf(x)));
    bool is_odd = fabsf(y - 2 * truncf(0.5F * y)) == 1;
    return y == 0 ? 1 : y == 2 ? x * x : is_odd ? copysignf(size, x) : size;
}

#undef powf
#define powf ferry_quick_powf_
#undef expf
#define expf ferry_quick_expf_
#undef logf
#define logf ferry_quick_logf_
#undef sinf
#define sinf ferry_quick_sinf_
#undef cosf
#define cosf ferry_quick_cosf_
#endif

#endif
