/* Facts about <ferry/real.h>, stated once for both precisions. */
#ifndef CONFORMANCE_REALS_H
#define CONFORMANCE_REALS_H

#include <ferry/kernel.h>

/* `one` is a ferry_real that the compiler cannot see. */
/* clang-format off */
#define EACH_REAL_TRUTH(X) \
    X(ferry_is_normal(one, 1)) X(ferry_is_normal(-FERRY_REAL_MIN * one, 1)) \
    X(!ferry_is_normal(FERRY_REAL_MIN * one / 2, 1)) X(!ferry_is_normal(one - 1, 1)) \
    X(ferry_is_normal(FERRY_REAL_MAX * one, 1)) X(!ferry_is_normal(FERRY_REAL_MAX * one / 2, 4)) \
    X(!ferry_is_normal(one * NAN, 1)) X(!ferry_is_normal(one * INFINITY, 0)) \
    X(ferry_is_normal_or_zero(one - 1, 1)) X(!ferry_is_normal_or_zero(FERRY_REAL_MIN * one / 2, 1)) \
    X(ferry_make_positive(-one) == 10 * FERRY_REAL_EPSILON) X(ferry_make_positive(3 * one) == 3) \
    X(ferry_make_bounded(5 * one, 0, 9) == 5) X(ferry_make_bounded(-one, 0, 9) == FERRY_EPS) \
    X(ferry_make_bounded(20 * one, 0, 8) == 8 - 8 * FERRY_EPS) \
    X(ferry_make_bounded(one, -9, -2) == -2 - 2 * FERRY_EPS) \
    X(ferry_sign(one - 1) == 1) X(ferry_sign(-one) == -1) X(ferry_sign(one * NAN) == 0) \
    X(ferry_ratio(6, 3 * one) == 2) X(ferry_ratio(0, one - 1) == 0) \
    X(ferry_ratio(FERRY_SMALL, one - 1) == 1) X(ferry_ratio(FERRY_SMALL, -FERRY_REAL_MIN * one) == -1) \
    X(ferry_safe_exp(one - 1) == 1) X(ferry_safe_exp(-1000 * one) == 0) \
    X(isinf(ferry_safe_exp(1000 * one))) X(isnan(ferry_safe_exp((one - 1) / (one - 1)))) \
    X(ferry_is_normal(ferry_safe_exp(FERRY_MAX_EXP_ARG * one), 1)) \
    X(ferry_safe_exp(FERRY_MAX_EXP_ARG * one) > FERRY_REAL_MAX / 2) \
    X(ferry_is_normal(ferry_safe_exp(FERRY_MIN_EXP_ARG * one), 1)) \
    X(ferry_safe_exp(FERRY_MIN_EXP_ARG * one) < 2 * FERRY_REAL_MIN) \
    X(ferry_integer_power(-3 * one, 13) == -1594323) X(ferry_integer_power(one - 1, 0) == 1) \
    X(ferry_integer_power(2 * one, 100) == FERRY_MATH(ldexp)(one, 100)) \
    X(IS_NEAR(ferry_integer_power(2 * one, -3) * 8, 1)) \
    X(ferry_power(one - 1, 0) == 1) X(ferry_power(one - 1, -2) == 0) \
    X(IS_NEAR(ferry_power(81 * one, one / 4), 3)) X(IS_NEAR(ferry_power(-2 * one, 3), -8)) \
    X(FERRY_IS_NONNEGATIVE((unsigned)one - 1)) X(!FERRY_IS_NONNEGATIVE(-one)) \
    X(IS_NEAR(ferry_quick_reciprocal(-7 * one) * 7, -1)) X(isinf(ferry_quick_reciprocal(one - 1))) \
    X(sizeof ferry_quick_reciprocal(one) == sizeof one) \
    X(sizeof FERRY_MATH(sqrt)(one) == sizeof one)
/* clang-format on */

#define IS_NEAR(got, expected) (FERRY_MATH(fabs)((got) / (expected)-1) < FERRY_EPS)

/* Each stores whether each truth holds, and then the size of its ferry_real. */
FERRY_DECLARE_KERNEL(judge_doubles, (double, one), (FERRY_OUT(int32_t), verdicts));
FERRY_DECLARE_KERNEL(judge_floats, (float, one), (FERRY_OUT(int32_t), verdicts));

/* Stream i gives a u32, a u64, an f32, an f64, and a number below `limit`, each as a whole number.
 */
enum { DRAWS = 5 };
FERRY_DECLARE_KERNEL(draw_numbers, (uint64_t, key), (uint64_t, limit),
                     (FERRY_OUT(uint64_t), drawn));
/* The four words of Philox's block at one counter. */
FERRY_DECLARE_KERNEL(draw_block, (uint64_t, key), (uint64_t, stream), (uint64_t, block),
                     (FERRY_OUT(uint32_t), words));

#endif
