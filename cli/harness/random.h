/* Random inputs as a function of the index: a device makes them in place, and a check makes them
 * again on the host without keeping a copy. */
#ifndef CLI_HARNESS_RANDOM_H
#define CLI_HARNESS_RANDOM_H

#include <ferry/kernel.h>

FERRY_FUNCTION uint64_t random_word_at(uint64_t seed, ferry_index index)
{
    uint64_t bits = ((uint64_t)index + (seed << 48)) * 0x9e3779b97f4a7c15U;
    return (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
}

/* In [0.5, 1.5). Nothing rounds, so every device gets the same bits. */
FERRY_FUNCTION double random_real_at(uint64_t seed, ferry_index index)
{
    return 0.5 + (double)(int64_t)(random_word_at(seed, index) >> 12) * (1 / 4503599627370496.0);
}

#endif
