#include "matrix/text/powers.h"

ferry_binary_power ferry_powers_of_ten[FERRY_GREATEST_POWER - FERRY_LEAST_POWER + 1];

/* Works with 124 bits and always rounds down, so the error stays far below the 64 that are kept. */
static void tabulate_powers_towards(int last)
{
    ferry_uint128 significand = (ferry_uint128)1 << 123;
    int exponent = -123, step = last > 0 ? 1 : -1;
    for (int power = 0; power != last + step; power += step) {
        ferry_powers_of_ten[power - FERRY_LEAST_POWER] =
            (ferry_binary_power){(uint64_t)(significand >> 60), exponent + 60};
        if (step > 0) {
            significand *= 10;
        } else {
            significand = (significand << 4) / 10;
            exponent -= 4;
        }
        for (; significand >> 124; exponent++)
            significand >>= 1;
    }
}

/* A few microseconds at the start spare each number a check. */
__attribute__((constructor)) static void tabulate_powers(void)
{
    tabulate_powers_towards(FERRY_GREATEST_POWER);
    tabulate_powers_towards(FERRY_LEAST_POWER);
}
