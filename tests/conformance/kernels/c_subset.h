#ifndef CONFORMANCE_C_SUBSET_H
#define CONFORMANCE_C_SUBSET_H

#include <ferry/complex.h>
#include <ferry/kernel.h>

#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The tests expand these lists too, with the host's own C library. x and y lie in (0, 1). */
/* clang-format off */
#define EACH_MATH_CALL(X) \
    X(acos, (x)) X(asin, (x)) X(atan, (x)) X(atan2, (x, y)) X(cos, (x)) X(sin, (x)) X(tan, (x)) \
    X(acosh, (2 + x)) X(asinh, (x)) X(atanh, (x)) X(cosh, (x)) X(sinh, (x)) X(tanh, (x)) \
    X(exp, (x)) X(exp2, (x)) X(expm1, (x)) X(log, (x)) X(log10, (x)) X(log1p, (x)) X(log2, (x)) \
    X(logb, (x)) X(ilogb, (x)) X(ldexp, (x, 5)) X(scalbn, (x, -2)) X(scalbln, (x, 3)) \
    X(cbrt, (x)) X(fabs, (x - y)) X(hypot, (x, y)) X(pow, (x, y)) X(sqrt, (x)) \
    X(erf, (x)) X(erfc, (x)) X(lgamma, (x)) X(tgamma, (x)) \
    X(ceil, (-8 * x)) X(floor, (-8 * x)) X(trunc, (-8 * x)) X(nearbyint, (8 * x)) \
    X(rint, (8 * x)) X(lrint, (8 * x)) X(llrint, (8 * x)) \
    X(round, (8 * x)) X(lround, (8 * x)) X(llround, (8 * x)) \
    X(fmod, (8 * x, y)) X(remainder, (8 * x, y)) X(copysign, (x, x - y)) X(nextafter, (x, y)) \
    X(fdim, (x, y)) X(fmax, (x, y)) X(fmin, (x, y)) X(fma, (x, y, x))

#define EACH_CLASS(X, one, least, most) \
    X(fpclassify(one * NAN)) X(fpclassify(-one * INFINITY)) X(fpclassify(-(one - 1))) \
    X(fpclassify(-least / 2)) X(fpclassify(one * least)) X(fpclassify(-one * most))

/* `one` is a double that the compiler cannot see. */
#define EACH_INTEGER_FACT(X) \
    X(INT8_MIN) X(INT8_MAX) X(UINT8_MAX) X(INT16_MIN) X(INT16_MAX) X(UINT16_MAX) \
    X(INT32_MIN) X(INT32_MAX) X(UINT32_MAX) X(INT64_MIN) X(INT64_MAX) X(UINT64_MAX) \
    X(INT64_C(1) << 40) X(UINT64_C(1) << 63) X(UINT32_C(1) << 31) X(SIZE_MAX) X(PTRDIFF_MAX) \
    X(CHAR_BIT) X(SCHAR_MIN) X(SCHAR_MAX) X(UCHAR_MAX) X(SHRT_MIN) X(SHRT_MAX) X(USHRT_MAX) \
    X(INT_MIN) X(INT_MAX) X(UINT_MAX) X(LONG_MIN) X(LONG_MAX) X(ULONG_MAX) \
    X(FLT_RADIX) X(FLT_MANT_DIG) X(FLT_DIG) X(FLT_MIN_EXP) X(FLT_MAX_EXP) \
    X(DBL_MANT_DIG) X(DBL_DIG) X(DBL_MIN_EXP) X(DBL_MAX_EXP) \
    X(sizeof(ferry_index)) X(sizeof(size_t)) X(sizeof(ptrdiff_t)) X(sizeof(uintptr_t)) \
    X(sizeof(stencil_point)) X(offsetof(stencil_point, weight)) X((bool)(one / 2) == true) \
    X(abs(-7 * (int)one) - 9 < 0) X(labs((long)one * -5000000000) - 6000000000 < 0) \
    X(isnan(one * NAN) != 0) X(isnan(one) != 0) X(isinf(one * INFINITY) != 0) X(isinf(one) != 0) \
    X(isfinite(one) != 0) X(isfinite(one * HUGE_VAL) != 0) X(isnormal(one - 1) != 0) \
    X(FP_NAN) X(FP_INFINITE) X(FP_ZERO) X(FP_SUBNORMAL) X(FP_NORMAL) \
    EACH_CLASS(X, one, DBL_MIN, DBL_MAX) EACH_CLASS(X, (float)one, FLT_MIN, FLT_MAX) \
    X(signbit(-one) != 0) X(signbit(one) != 0) X(sizeof sqrtf((float)one)) X(sizeof sqrt(one)) \
    X(sizeof(long long)) X(sizeof(long unsigned long int)) X(sizeof 1LL) X(sizeof 0x1llu) \
    X(LLONG_MIN) X(LLONG_MAX) X(ULLONG_MAX) X(~0ULL >> 1) X(~WIDE(0) >> 60) X(IS_64_BITS_IN_IF) \
    X(((uint64_t)one * 123456789 * 0x9E3779B97F4A7C15ULL) >> 54) X(sizeof llabs(1)) \
    X(llabs((long long)one * -5000000000LL)) X((unsigned long long)-(long long)one % 1000) \
    X(sizeof llround(one)) X(UINT8_C(200) + INT16_C(300)) X(INTMAX_C(1) << 40) X(RAND_MAX) \
    X(sizeof(intmax_t)) X(sizeof(uint_least16_t)) X(UINTMAX_MAX) X(EDOM) X(FINDS_HEADERS)

#define FINDS_HEADERS 0
#ifdef __has_include
#if __has_include("c_subset.h") && !__has_include("absent.h")
#undef FINDS_HEADERS
#define FINDS_HEADERS 1
#endif
#endif

#define WIDE(number) number##ULL
#if ~0ULL == 0xFFFFFFFFFFFFFFFFULL && ~0U >> 63 == 1 && LLONG_MAX == 0x7FFFFFFFFFFFFFFFLL
#define IS_64_BITS_IN_IF 1
#else
#define IS_64_BITS_IN_IF 0
#endif

#define EACH_REAL_FACT(X) \
    X(FLT_EPSILON) X(FLT_MIN) X(FLT_MAX) X(DBL_EPSILON) X(DBL_MIN) X(DBL_MAX) \
    X(INFINITY) X(HUGE_VAL) X(HUGE_VALF) X(sqrt(16)) X(fmax(one, 2)) X(fmin((float)one, 0.1))
/* clang-format on */

#define PLUS_ONE(...) +1
enum {
    MATH_CALLS = 0 EACH_MATH_CALL(PLUS_ONE),
    INTEGER_FACTS = 0 EACH_INTEGER_FACT(PLUS_ONE),
    REAL_FACTS = 0 EACH_REAL_FACT(PLUS_ONE)
};

typedef struct {
    int16_t offset;
    double weight;
} stencil_point;

enum { ADDED, SUBTRACTED, MULTIPLIED, DIVIDED, SCALED, CONJUGATED, NORM_AND_ABS, COMPLEX_RESULTS };

FERRY_FUNCTION int64_t common_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

FERRY_DECLARE_KERNEL(call_functions, (FERRY_IN(int64_t), x), (FERRY_OUT(int64_t), out));
FERRY_DECLARE_KERNEL(call_team_functions, (ferry_index, n), (FERRY_IN(int64_t), x),
                     (FERRY_OUT(int64_t), centred), (FERRY_OUT(int64_t), prefix_sums));
FERRY_DECLARE_KERNEL(read_tables, (FERRY_IN(double), x), (FERRY_OUT(double), out));
FERRY_DECLARE_KERNEL(call_math, (FERRY_IN(double), pairs), (FERRY_OUT(double), doubles),
                     (FERRY_OUT(double), floats));
FERRY_DECLARE_KERNEL(state_facts, (double, one), (FERRY_OUT(int64_t), integers),
                     (FERRY_OUT(double), reals));
FERRY_DECLARE_KERNEL(add_long_longs, (long long, step), (FERRY_INOUT(unsigned long long), values),
                     (FERRY_RESULT(long long), lowest));
FERRY_DECLARE_KERNEL(combine_c32, (FERRY_IN(ferry_c32), a), (ferry_c32, b),
                     (FERRY_OUT(ferry_c32), out));
FERRY_DECLARE_KERNEL(combine_c64, (FERRY_IN(ferry_c64), a), (ferry_c64, b),
                     (FERRY_OUT(ferry_c64), out));

#if FERRY_HOST_CODE
/* Defined in the kernel file, with a library that kernels lack. */
int digits_of(int64_t number);
#endif

#endif
