/* The quick functions for the host's compiler. They have no branch, call or table, so that loops
 * over them vectorise. Each polynomial interpolates its function at the Chebyshev nodes of the
 * range that is named.
 *
 * No step needs a sum to keep its order, which -ffast-math would not respect. Arguments are clamped
 * as integers, since gcc turns a choice between floating-point numbers into a branch. */
#ifndef FERRY_LOWERING_HOST_QUICK_H
#define FERRY_LOWERING_HOST_QUICK_H

#include <ferry/lowering/core/precisions.h>

#define FERRY_QUICK_ __attribute__((always_inline)) FERRY_INLINE_
#define FERRY_AT_MOST_(variable, limit) variable = variable < (limit) ? variable : (limit)

/* Square roots */

FERRY_QUICK_ float ferry_quick_sqrtf_(float x)
{
    return __builtin_sqrtf(x);
}

FERRY_QUICK_ double ferry_quick_sqrt_(double x)
{
    return __builtin_sqrt(x);
}

/* (1 / sqrt(1 - miss) - 1) / miss, from -0.07 to 0.07. */
#define FERRY_ROOT_POLYNOMIAL_(T, miss) \
    ((((T)0.27370593 * miss + (T)0.313652754) * miss + (T)0.375001222) * miss + (T)0.499999315)

/* Halving the bits halves the exponent, and gives a root that is off by less than 3.5%. */
FERRY_QUICK_ float ferry_quick_rsqrtf_(float x)
{
    FERRY_FLOAT_BITS_ root = {x};
    root.bits = 0x5F376000U - (root.bits >> 1);
    float miss = 1 - x * root.real * root.real;
    float sum = FERRY_ROOT_POLYNOMIAL_(float, miss);
    return root.real + root.real * miss * sum;
}

/* The same, and then a step of the third order. */
FERRY_QUICK_ double ferry_quick_rsqrt_(double x)
{
    FERRY_DOUBLE_BITS_ guess = {x};
    guess.bits = 0x5FE6EC0000000000U - (guess.bits >> 1);
    double miss = 1 - x * guess.real * guess.real;
    double sum = FERRY_ROOT_POLYNOMIAL_(double, miss);
    double root = guess.real + guess.real * miss * sum;
    miss = 1 - x * root * root;
    return root + root * miss * (0.5 + 0.375 * miss);
}

/* exp(x) is 2 to a whole power times 2^rest. The polynomial is (2^rest - 1) / rest, from -0.5 to
 * 0.5. The exponent's ends stand for zero and infinity. */

FERRY_QUICK_ float ferry_quick_expf_(float x)
{
    FERRY_FLOAT_BITS_ power = {x * 1.44269504F}, scale;
    FERRY_AT_MOST_(power.bits, 0xC2FE0000U);       /* -127 */
    FERRY_AT_MOST_(power.signed_bits, 0x43000000); /* 128 */
    int exponent = (int)(power.real + 127.5F);
    float rest = power.real - (float)(exponent - 127);
    float sum = 0.00133813021F;
    sum = sum * rest + 0.00966636837F;
    sum = sum * rest + 0.0555038117F;
    sum = sum * rest + 0.240223497F;
    sum = sum * rest + 0.693147182F;
    scale.bits = (uint32_t)exponent << 23;
    return scale.real * (1 + rest * sum);
}

FERRY_QUICK_ double ferry_quick_exp_(double x)
{
    FERRY_DOUBLE_BITS_ power = {x * 1.4426950408889634}, scale;
    FERRY_AT_MOST_(power.bits, 0xC08FF80000000000U);       /* -1023 */
    FERRY_AT_MOST_(power.signed_bits, 0x4090000000000000); /* 1024 */
    int exponent = (int)(power.real + 1023.5);
    double rest = power.real - (exponent - 1023);
    double sum = 4.4549605981865186e-10;
    sum = sum * rest + 7.072585949269223e-09;
    sum = sum * rest + 1.0178062445845774e-07;
    sum = sum * rest + 1.321544258792169e-06;
    sum = sum * rest + 1.525273382983612e-05;
    sum = sum * rest + 0.0001540353044173605;
    sum = sum * rest + 0.0013333558146416936;
    sum = sum * rest + 0.009618129107606888;
    sum = sum * rest + 0.0555041086648216;
    sum = sum * rest + 0.24022650695910097;
    sum = sum * rest + 0.6931471805599453;
    scale.bits = (uint64_t)(uint32_t)exponent << 52;
    return scale.real * (1 + rest * sum);
}

/* x is 2 to a whole power times a number from sqrt(1 / 2) to sqrt(2), which is 1 + rest. */

/* The polynomial is log(1 + rest) / rest. */
FERRY_QUICK_ float ferry_quick_logf_(float x)
{
    const uint32_t one = 0x3F800000U, root_of_half = 0x3F3504F3U;
    FERRY_FLOAT_BITS_ number = {x};
    uint32_t moved = number.bits + (one - root_of_half);
    number.bits = (moved & 0x7FFFFFU) + root_of_half;
    float rest = number.real - 1;
    float sum = -0.0989535078F;
    sum = sum * rest + 0.161262482F;
    sum = sum * rest - 0.172782063F;
    sum = sum * rest + 0.199133486F;
    sum = sum * rest - 0.249689072F;
    sum = sum * rest + 0.333346069F;
    sum = sum * rest - 0.500003755F;
    sum = sum * rest + 0.99999994F;
    return (float)((int)(moved >> 23) - 127) * 0.693147181F + rest * sum;
}

/* The polynomial is 2 atanh(ratio) / ratio. */
FERRY_QUICK_ double ferry_quick_log_(double x)
{
    const uint64_t one = 0x3FF0000000000000U, root_of_half = 0x3FE6A09E667F3BCDU;
    FERRY_DOUBLE_BITS_ number = {x};
    uint64_t moved = number.bits + (one - root_of_half);
    number.bits = (moved & 0xFFFFFFFFFFFFFU) + root_of_half;
    double ratio = (number.real - 1) / (number.real + 1), square = ratio * ratio;
    double sum = 0.16837803381159233;
    sum = sum * square + 0.18121922828201514;
    sum = sum * square + 0.22223434896606797;
    sum = sum * square + 0.28571416016316087;
    sum = sum * square + 0.4000000006177097;
    sum = sum * square + 0.6666666666655285;
    sum = sum * square + 2.0000000000000004;
    return ((int)(moved >> 52) - 1023) * 0.6931471805599453 + ratio * sum;
}

/* An angle is a whole number of half turns, each of which changes the sign, and a rest. */

/* |x| / pi, as far as an int can follow. */
FERRY_QUICK_ float ferry_half_turnsf_(float x)
{
    FERRY_FLOAT_BITS_ turns = {__builtin_fabsf(x) * 0.318309886F};
    FERRY_AT_MOST_(turns.bits, 0x4E800000U); /* 2^30 */
    return turns.real;
}

FERRY_QUICK_ double ferry_half_turns_(double x)
{
    FERRY_DOUBLE_BITS_ turns = {__builtin_fabs(x) * 0.3183098861837907};
    FERRY_AT_MOST_(turns.bits, 0x41D0000000000000U); /* 2^30 */
    return turns.real;
}

/* sin(pi (whole + rest)). The polynomial is sin(pi rest) / rest, from -0.5 to 0.5. */
FERRY_QUICK_ float ferry_sin_of_half_turnsf_(uint32_t whole, float rest)
{
    float square = rest * rest;
    float sum = 0.0776559114F;
    sum = sum * square - 0.598290384F;
    sum = sum * square + 2.55007744F;
    sum = sum * square - 5.1677103F;
    sum = sum * square + 3.14159274F;
    FERRY_FLOAT_BITS_ sine = {rest * sum};
    sine.bits ^= whole << 31;
    return sine.real;
}

FERRY_QUICK_ double ferry_sin_of_half_turns_(uint64_t whole, double rest)
{
    double square = rest * rest;
    double sum = -2.113362735205297e-05;
    sum = sum * square + 0.0004659870158043378;
    sum = sum * square - 0.0073703643265304155;
    sum = sum * square + 0.08214587881631043;
    sum = sum * square - 0.599264528825224;
    sum = sum * square + 2.5501640398618677;
    sum = sum * square - 5.1677127800497855;
    sum = sum * square + 3.1415926535897927;
    FERRY_DOUBLE_BITS_ sine = {rest * sum};
    sine.bits ^= whole << 63;
    return sine.real;
}

FERRY_QUICK_ float ferry_quick_sinf_(float x)
{
    FERRY_FLOAT_BITS_ angle = {x};
    float turns = ferry_half_turnsf_(x);
    int whole = (int)(turns + 0.5F);
    return ferry_sin_of_half_turnsf_((uint32_t)whole ^ angle.bits >> 31, turns - (float)whole);
}

FERRY_QUICK_ double ferry_quick_sin_(double x)
{
    FERRY_DOUBLE_BITS_ angle = {x};
    double turns = ferry_half_turns_(x);
    int whole = (int)(turns + 0.5);
    return ferry_sin_of_half_turns_((uint32_t)whole ^ angle.bits >> 63, turns - whole);
}

FERRY_QUICK_ float ferry_quick_cosf_(float x)
{
    float turns = ferry_half_turnsf_(x);
    int whole = (int)turns;
    return ferry_sin_of_half_turnsf_((uint32_t)whole, 0.5F - (turns - (float)whole));
}

FERRY_QUICK_ double ferry_quick_cos_(double x)
{
    double turns = ferry_half_turns_(x);
    int whole = (int)turns;
    return ferry_sin_of_half_turns_((uint32_t)whole, 0.5 - (turns - whole));
}

#include <ferry/lowering/core/quick.h>

#endif
