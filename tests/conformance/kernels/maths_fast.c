#include "maths.h"

#ifndef __FAST_MATH__
#error every device sees that this file is built with -ffast-math
#endif

FERRY_KERNEL(call_quick_fast, BOTH_PRECISIONS)
{
    FERRY_FOR(i) {
        CALL_QUICK(of_floats, floats);
        CALL_QUICK(of_doubles, doubles);
    }
}

/* The sine and the cosine share an angle, which tempts compilers to call sincos. */
#define CALL_LIBRARY(y, x, f)                               \
    y AT(SQRT) = sqrt##f(x AT(SQRT));                       \
    y AT(RSQRT) = 1 / sqrt##f(x AT(RSQRT));                 \
    y AT(EXP) = exp##f(x AT(EXP));                          \
    y AT(LOG) = log##f(x AT(LOG));                          \
    y AT(SIN) = sin##f(x AT(SIN));                          \
    y AT(COS) = cos##f(x AT(SIN));                          \
    y AT(QUOTIENT) = x AT(QUOTIENT) / x AT(FAST_FUNCTIONS); \
    y AT(POWER) = pow##f(x AT(POWER), x AT(FAST_FUNCTIONS + 1))

FERRY_KERNEL(call_fast, BOTH_PRECISIONS)
{
    FERRY_FOR(i) {
        CALL_LIBRARY(of_floats, floats, f);
        CALL_LIBRARY(of_doubles, doubles, );
    }
}

FERRY_KERNEL(reduce_fast, (ferry_index, count), (FERRY_IN(float), x), (FERRY_INOUT(float), peak),
             (FERRY_RESULT(float), sum), (FERRY_RESULT(double), lowest),
             (FERRY_RESULT(float), highest), (FERRY_RESULT(located_float), first_lowest))
{
    FERRY_REDUCE(i, FERRY_SUM(float, sum), FERRY_MIN(double, lowest), FERRY_MAX(float, highest),
                 FERRY_MIN_LOC(located_float, first_lowest)) {
        sum += 0.1F;
        if (i < count) {
            lowest = fmin(lowest, x[i]);
            highest = x[i] > highest ? x[i] : highest;
            FERRY_KEEP_MIN(first_lowest, x[i], i);
            ferry_atomic_max(peak, x[i]);
        }
    }
}

FERRY_KERNEL(interleave_fast, (FERRY_INOUT(float), x))
{
    FERRY_FOR(i)
        x[2 * i + 1] = expf(x[4 * i]) / x[4 * i];
}
