/* The functions of <math.h> with C's types. Device compilers overload them, so that sqrt(2) would
 * be ambiguous and sqrt(2.0f) would be a float. */
#ifndef FERRY_LOWERING_GPU_MATH_H
#define FERRY_LOWERING_GPU_MATH_H

#include <ferry/lowering/core/precisions.h>

#define FERRY_UNARY_(name)                         \
    FERRY_INLINE_ double ferry_##name##_(double x) \
    {                                              \
        return name(x);                            \
    }                                              \
    FERRY_INLINE_ float ferry_##name##f_(float x)  \
    {                                              \
        return name(x);                            \
    }
#define FERRY_BINARY_(name)                                  \
    FERRY_INLINE_ double ferry_##name##_(double x, double y) \
    {                                                        \
        return name(x, y);                                   \
    }                                                        \
    FERRY_INLINE_ float ferry_##name##f_(float x, float y)   \
    {                                                        \
        return name(x, y);                                   \
    }

// clang-format off
FERRY_UNARY_(acos) FERRY_UNARY_(acosh) FERRY_UNARY_(asin) FERRY_UNARY_(asinh) FERRY_UNARY_(atan)
FERRY_UNARY_(atanh) FERRY_UNARY_(cbrt) FERRY_UNARY_(ceil) FERRY_UNARY_(cos) FERRY_UNARY_(cosh)
FERRY_UNARY_(erf) FERRY_UNARY_(erfc) FERRY_UNARY_(exp) FERRY_UNARY_(exp2) FERRY_UNARY_(expm1)
FERRY_UNARY_(fabs) FERRY_UNARY_(floor) FERRY_UNARY_(lgamma) FERRY_UNARY_(log) FERRY_UNARY_(log10)
FERRY_UNARY_(log1p) FERRY_UNARY_(log2) FERRY_UNARY_(logb) FERRY_UNARY_(rint) FERRY_UNARY_(round)
FERRY_UNARY_(sin) FERRY_UNARY_(sinh) FERRY_UNARY_(sqrt) FERRY_UNARY_(tan) FERRY_UNARY_(tanh)
FERRY_UNARY_(tgamma) FERRY_UNARY_(trunc) FERRY_BINARY_(atan2) FERRY_BINARY_(copysign)
FERRY_BINARY_(fdim) FERRY_BINARY_(fmax) FERRY_BINARY_(fmin) FERRY_BINARY_(fmod)
FERRY_BINARY_(hypot) FERRY_BINARY_(nextafter) FERRY_BINARY_(pow) FERRY_BINARY_(remainder)

FERRY_INLINE_ double ferry_fma_(double x, double y, double z) { return fma(x, y, z); }
FERRY_INLINE_ float ferry_fmaf_(float x, float y, float z) { return fma(x, y, z); }
FERRY_INLINE_ double ferry_ldexp_(double x, int power) { return ldexp(x, power); }
FERRY_INLINE_ float ferry_ldexpf_(float x, int power) { return ldexp(x, power); }
FERRY_INLINE_ int ferry_clamp_power_(long p) { return p < -9999 ? -9999 : p > 9999 ? 9999 : (int)p; }
FERRY_INLINE_ int ferry_ilogb_(double x) { return ilogb(x); }
FERRY_INLINE_ int ferry_abs_(int x) { return (int)abs(x); }
FERRY_INLINE_ long ferry_labs_(long x) { return (long)abs(x); }
// clang-format on

/* By the bits, since a device may take a subnormal number for zero in a comparison. */
#define FERRY_CLASSIFY_(name, type, bits_of, digits)                                          \
    FERRY_INLINE_ int name(type x)                                                            \
    {                                                                                         \
        bits_of number = {x};                                                                 \
        bool has_fraction = number.bits << (8 * sizeof x - (digits - 1)) != 0;                \
        if (number.bits << 1 >> digits == 0)                                                  \
            return has_fraction ? FP_SUBNORMAL : FP_ZERO;                                     \
        return ~number.bits << 1 >> digits ? FP_NORMAL : has_fraction ? FP_NAN : FP_INFINITE; \
    }
FERRY_CLASSIFY_(ferry_classifyf_, float, FERRY_FLOAT_BITS_, FLT_MANT_DIG)
FERRY_CLASSIFY_(ferry_classify_, double, FERRY_DOUBLE_BITS_, DBL_MANT_DIG)
FERRY_PAIR_PRECISIONS_(classify)
#undef fpclassify
#define fpclassify(x) FERRY_BY_PRECISION_(classify, x)

#undef acos
#define acos ferry_acos_
#define acosf ferry_acosf_
#undef acosh
#define acosh ferry_acosh_
#define acoshf ferry_acoshf_
#undef asin
#define asin ferry_asin_
#define asinf ferry_asinf_
#undef asinh
#define asinh ferry_asinh_
#define asinhf ferry_asinhf_
#undef atan
#define atan ferry_atan_
#define atanf ferry_atanf_
#undef atan2
#define atan2 ferry_atan2_
#define atan2f ferry_atan2f_
#undef atanh
#define atanh ferry_atanh_
#define atanhf ferry_atanhf_
#undef cbrt
#define cbrt ferry_cbrt_
#define cbrtf ferry_cbrtf_
#undef ceil
#define ceil ferry_ceil_
#define ceilf ferry_ceilf_
#undef copysign
#define copysign ferry_copysign_
#define copysignf ferry_copysignf_
#undef cos
#define cos ferry_cos_
#define cosf ferry_cosf_
#undef cosh
#define cosh ferry_cosh_
#define coshf ferry_coshf_
#undef erf
#define erf ferry_erf_
#define erff ferry_erff_
#undef erfc
#define erfc ferry_erfc_
#define erfcf ferry_erfcf_
#undef exp
#define exp ferry_exp_
#define expf ferry_expf_
#undef exp2
#define exp2 ferry_exp2_
#define exp2f ferry_exp2f_
#undef expm1
#define expm1 ferry_expm1_
#define expm1f ferry_expm1f_
#undef fabs
#define fabs ferry_fabs_
#define fabsf ferry_fabsf_
#undef fdim
#define fdim ferry_fdim_
#define fdimf ferry_fdimf_
#undef floor
#define floor ferry_floor_
#define floorf ferry_floorf_
#undef fma
#define fma ferry_fma_
#define fmaf ferry_fmaf_
#undef fmax
#define fmax ferry_fmax_
#define fmaxf ferry_fmaxf_
#undef fmin
#define fmin ferry_fmin_
#define fminf ferry_fminf_
#undef fmod
#define fmod ferry_fmod_
#define fmodf ferry_fmodf_
#undef hypot
#define hypot ferry_hypot_
#define hypotf ferry_hypotf_
#undef ldexp
#define ldexp ferry_ldexp_
#define ldexpf ferry_ldexpf_
#undef lgamma
#define lgamma ferry_lgamma_
#define lgammaf ferry_lgammaf_
#undef log
#define log ferry_log_
#define logf ferry_logf_
#undef log10
#define log10 ferry_log10_
#define log10f ferry_log10f_
#undef log1p
#define log1p ferry_log1p_
#define log1pf ferry_log1pf_
#undef log2
#define log2 ferry_log2_
#define log2f ferry_log2f_
#undef logb
#define logb ferry_logb_
#define logbf ferry_logbf_
#undef nextafter
#define nextafter ferry_nextafter_
#define nextafterf ferry_nextafterf_
#undef pow
#define pow ferry_pow_
#define powf ferry_powf_
#undef remainder
#define remainder ferry_remainder_
#define remainderf ferry_remainderf_
#undef rint
#define rint ferry_rint_
#define rintf ferry_rintf_
#undef round
#define round ferry_round_
#define roundf ferry_roundf_
#undef sin
#define sin ferry_sin_
#define sinf ferry_sinf_
#undef sinh
#define sinh ferry_sinh_
#define sinhf ferry_sinhf_
#undef sqrt
#define sqrt ferry_sqrt_
#define sqrtf ferry_sqrtf_
#undef tan
#define tan ferry_tan_
#define tanf ferry_tanf_
#undef tanh
#define tanh ferry_tanh_
#define tanhf ferry_tanhf_
#undef tgamma
#define tgamma ferry_tgamma_
#define tgammaf ferry_tgammaf_
#undef trunc
#define trunc ferry_trunc_
#define truncf ferry_truncf_
#undef ilogb
#define ilogb ferry_ilogb_
#define ilogbf ferry_ilogb_
#undef abs
#define abs ferry_abs_
#define labs ferry_labs_
#define llabs ferry_labs_
#define nearbyint rint
#define nearbyintf rintf
#define scalbn ldexp
#define scalbnf ldexpf
#define scalbln(x, power) ldexp(x, ferry_clamp_power_(power))
#define scalblnf(x, power) ldexpf(x, ferry_clamp_power_(power))
#define lrint(x) ((long)rint(x))
#define lrintf(x) ((long)rintf(x))
#define lround(x) ((long)round(x))
#define lroundf(x) ((long)roundf(x))
#define llrint lrint
#define llrintf lrintf
#define llround lround
#define llroundf lroundf

#endif
