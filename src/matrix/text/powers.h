/* Powers of ten in binary, which turn decimals into doubles and back by one multiplication. */
#ifndef FERRY_MATRIX_TEXT_POWERS_H
#define FERRY_MATRIX_TEXT_POWERS_H

#include <ferry/base.h>

__extension__ typedef unsigned __int128 ferry_uint128;

enum {
    FERRY_LEAST_POWER = -326,  /* below it, 19 digits make no normal number */
    FERRY_GREATEST_POWER = 341 /* gives the least double 18 digits */
};

/* The power lies in [significand, significand + 1.01) * 2^exponent. The top bit is set. */
typedef struct {
    uint64_t significand;
    int exponent;
} ferry_binary_power;

extern ferry_binary_power ferry_powers_of_ten[];

static inline ferry_binary_power ferry_power_of_ten(int power)
{
    return ferry_powers_of_ten[power - FERRY_LEAST_POWER];
}

static inline uint64_t ferry_high_product(uint64_t first, uint64_t second)
{
    return (uint64_t)((ferry_uint128)first * second >> 64);
}

#endif
