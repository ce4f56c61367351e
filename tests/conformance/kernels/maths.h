#ifndef CONFORMANCE_MATHS_H
#define CONFORMANCE_MATHS_H

#include <ferry/kernel.h>

/* Arguments and results have a row of SAMPLES for each function. */
enum { SAMPLES = 2048 };
enum { SQRT, RSQRT, EXP, LOG, SIN, COS, QUICK_FUNCTIONS };
enum { QUOTIENT = QUICK_FUNCTIONS, POWER, FAST_FUNCTIONS };

#define AT(row) [(row)*SAMPLES + i]
#define CALL_QUICK(y, x)                          \
    y AT(SQRT) = ferry_quick_sqrt(x AT(SQRT));    \
    y AT(RSQRT) = ferry_quick_rsqrt(x AT(RSQRT)); \
    y AT(EXP) = ferry_quick_exp(x AT(EXP));       \
    y AT(LOG) = ferry_quick_log(x AT(LOG));       \
    y AT(SIN) = ferry_quick_sin(x AT(SIN));       \
    y AT(COS) = ferry_quick_cos(x AT(COS))

#define BOTH_PRECISIONS                                                                    \
    (FERRY_IN(float), floats), (FERRY_IN(double), doubles), (FERRY_OUT(float), of_floats), \
        (FERRY_OUT(double), of_doubles)

FERRY_DECLARE_KERNEL(call_quick, BOTH_PRECISIONS);

/* The rest are built with -ffast-math. */
FERRY_DECLARE_KERNEL(call_quick_fast, BOTH_PRECISIONS);

/* Calls <math.h>. Two more rows hold the divisors and the exponents. */
FERRY_DECLARE_KERNEL(call_fast, BOTH_PRECISIONS);

/* Sets x[2i + 1] from x[4i]. Whether a CPU vectorises that depends on the bounds. */
FERRY_DECLARE_KERNEL(interleave_fast, (FERRY_INOUT(float), x));

typedef FERRY_LOCATED(float) located_float;

/* Sums tenths. Only the first `count` iterations read `x`, and also raise `*peak`. */
FERRY_DECLARE_KERNEL(reduce_fast, (ferry_index, count), (FERRY_IN(float), x),
                     (FERRY_INOUT(float), peak), (FERRY_RESULT(float), sum),
                     (FERRY_RESULT(double), lowest), (FERRY_RESULT(float), highest),
                     (FERRY_RESULT(located_float), first_lowest));

#endif
