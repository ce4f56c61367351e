/* A real type that one definition switches, and arithmetic that stays finite. For kernels and host
 * code alike. Give all files of a program the same FERRY_SINGLE_PRECISION. */
#ifndef FERRY_REAL_H
#define FERRY_REAL_H

#include <ferry/kernel.h>

#if defined(FERRY_SINGLE_PRECISION) && FERRY_SINGLE_PRECISION
typedef float ferry_real;
/* The function of <math.h> for a ferry_real: FERRY_MATH(sqrt)(x). */
#define FERRY_MATH(function) function##f
#define FERRY_REAL_MIN FLT_MIN
#define FERRY_REAL_MAX FLT_MAX
#define FERRY_REAL_EPSILON FLT_EPSILON
/* Between these, exp gives a normal number. */
#define FERRY_MIN_EXP_ARG (-87.33F)
#define FERRY_MAX_EXP_ARG 88.72F
#else
typedef double ferry_real;
#define FERRY_MATH(function) function
#define FERRY_REAL_MIN DBL_MIN
#define FERRY_REAL_MAX DBL_MAX
#define FERRY_REAL_EPSILON DBL_EPSILON
#define FERRY_MIN_EXP_ARG (-708.39)
#define FERRY_MAX_EXP_ARG 709.78
#endif

#define FERRY_SMALL (10 * FERRY_REAL_MIN)
#define FERRY_EPS (10 * FERRY_REAL_EPSILON)

/* x >= 0 for any type, without a warning where it is unsigned. */
#define FERRY_IS_NONNEGATIVE(x) ((x) > 0 || (x) == 0)

/* Whether x is neither zero, subnormal nor NaN, and x * factor is finite. */
FERRY_FUNCTION bool ferry_is_normal(ferry_real x, ferry_real factor)
{
    ferry_real size = FERRY_MATH(fabs)(x);
    return size >= FERRY_REAL_MIN && size <= FERRY_REAL_MAX &&
           size * FERRY_MATH(fabs)(factor) <= FERRY_REAL_MAX;
}

FERRY_FUNCTION bool ferry_is_normal_or_zero(ferry_real x, ferry_real factor)
{
    return x == 0 || ferry_is_normal(x, factor);
}

/* At least FERRY_EPS. NaN stays NaN, here and below. */
FERRY_FUNCTION ferry_real ferry_make_positive(ferry_real x)
{
    return x < FERRY_EPS ? FERRY_EPS : x;
}

/* Clamps to just inside the bounds: lo + EPS and hi - |hi| EPS. */
FERRY_FUNCTION ferry_real ferry_make_bounded(ferry_real x, ferry_real lo, ferry_real hi)
{
    ferry_real least = lo + FERRY_EPS, most = hi * (hi < 0 ? 1 + FERRY_EPS : 1 - FERRY_EPS);
    x = x < least ? least : x;
    return x > most ? most : x;
}

/* 1 for zero and above, -1 below, 0 for NaN. */
FERRY_FUNCTION int ferry_sign(ferry_real x)
{
    return (x >= 0) - (x < 0);
}

/* a / b, with b moved away from zero to FERRY_SMALL, so that 0 / 0 is 0. */
FERRY_FUNCTION ferry_real ferry_ratio(ferry_real a, ferry_real b)
{
    return a / (FERRY_MATH(fabs)(b) < FERRY_SMALL ? (b < 0 ? -FERRY_SMALL : FERRY_SMALL) : b);
}

/* exp(x), which is 0 or infinite beyond the limits above and raises no exception there. */
FERRY_FUNCTION ferry_real ferry_safe_exp(ferry_real x)
{
    if (x < FERRY_MIN_EXP_ARG)
        return 0;
    return x > FERRY_MAX_EXP_ARG ? (ferry_real)INFINITY : FERRY_MATH(exp)(x);
}

/* By repeated squaring from 0 to 100, and otherwise by pow. */
FERRY_FUNCTION ferry_real ferry_integer_power(ferry_real base, int exponent)
{
    if (exponent < 0 || exponent > 100)
        return FERRY_MATH(pow)(base, (ferry_real)exponent);
    ferry_real result = exponent & 1 ? base : 1;
    while (exponent >>= 1) {
        base *= base;
        result *= exponent & 1 ? base : 1;
    }
    return result;
}

/* Quicker than pow for a positive base, with a relative error of about |exponent log base| ulp.
 * 0 to the power 0 is 1, and to any other power 0. */
FERRY_FUNCTION ferry_real ferry_power(ferry_real base, ferry_real exponent)
{
    if (exponent == 0 || base == 0)
        return exponent == 0 ? 1 : 0;
    return base > 0 ? FERRY_MATH(exp)(exponent * FERRY_MATH(log)(base))
                    : FERRY_MATH(pow)(base, exponent);
}

#endif
