/* Random numbers that are the same on every device and on the host: Philox4x32-10 (Salmon, Moraes,
 * Dror and Shaw, 2011). A stream costs nothing to start, so give each iteration its own. */
#ifndef FERRY_RANDOM_H
#define FERRY_RANDOM_H

#include <ferry/kernel.h>

/* The fields are Ferry's own. It may be copied, and kept in device memory. */
typedef struct ferry_random {
    uint64_t seed_, stream_, place_;
    uint64_t ready_[2]; /* the four words around place_, unless that is a multiple of 4 */
} ferry_random;

/* The seed is Philox's key. The stream is the upper half of its counter. */
FERRY_FUNCTION ferry_random ferry_random_stream(uint64_t seed, uint64_t stream)
{
    ferry_random random = {seed, stream, 0, {0, 0}};
    return random;
}

FERRY_FUNCTION void ferry_random_block_(ferry_random *random, uint64_t block)
{
    uint32_t a = (uint32_t)block, b = (uint32_t)(block >> 32);
    uint32_t c = (uint32_t)random->stream_, d = (uint32_t)(random->stream_ >> 32);
    uint32_t low_key = (uint32_t)random->seed_, high_key = (uint32_t)(random->seed_ >> 32);
    FERRY_UNROLL
    for (int step = 0; step < 10; step++) {
        uint64_t first = UINT64_C(0xD2511F53) * a, second = UINT64_C(0xCD9E8D57) * c;
        a = (uint32_t)(second >> 32) ^ b ^ low_key;
        b = (uint32_t)second;
        c = (uint32_t)(first >> 32) ^ d ^ high_key;
        d = (uint32_t)first;
        low_key += 0x9E3779B9U;
        high_key += 0xBB67AE85U;
    }
    random->ready_[0] = (uint64_t)b << 32 | a;
    random->ready_[1] = (uint64_t)d << 32 | c;
}

/* Moves on as if `words` numbers of 32 bits had been drawn. */
FERRY_FUNCTION void ferry_random_skip(ferry_random *random, uint64_t words)
{
    random->place_ += words;
    if (random->place_ % 4)
        ferry_random_block_(random, random->place_ / 4);
}

FERRY_FUNCTION uint32_t ferry_random_u32(ferry_random *random)
{
    uint64_t place = random->place_++;
    if (place % 4 == 0)
        ferry_random_block_(random, place / 4);
    return (uint32_t)((place & 2 ? random->ready_[1] : random->ready_[0]) >> (place & 1) * 32);
}

/* Two words, the low one first. */
FERRY_FUNCTION uint64_t ferry_random_u64(ferry_random *random)
{
    uint64_t low = ferry_random_u32(random);
    return (uint64_t)ferry_random_u32(random) << 32 | low;
}

/* In [0, 1), from one word and from two. */
FERRY_FUNCTION float ferry_random_f32(ferry_random *random)
{
    return (float)(ferry_random_u32(random) >> 8) * (1 / 16777216.0F);
}

FERRY_FUNCTION double ferry_random_f64(ferry_random *random)
{
    return (double)(ferry_random_u64(random) >> 11) * (1 / 9007199254740992.0);
}

/* In [0, limit) without bias, or 0 if that is empty. It draws two words or more. */
FERRY_FUNCTION uint64_t ferry_random_below(ferry_random *random, uint64_t limit)
{
    uint64_t mask = limit ? limit - 1 : 0, drawn;
    FERRY_UNROLL
    for (int shift = 1; shift < 64; shift *= 2)
        mask |= mask >> shift;
    do
        drawn = ferry_random_u64(random) & mask;
    while (drawn && drawn >= limit);
    return drawn;
}

#endif
