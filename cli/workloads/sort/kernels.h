/* Random keys, and the offsets of equal rows. */
#ifndef CLI_SORT_KERNELS_H
#define CLI_SORT_KERNELS_H

#include "harness/random.h"

#include <ferry/type.h>

/* The bits of a key: any for an integer, and those of a real from -1 to 1. */
FERRY_FUNCTION uint64_t sort_key_at(int type, ferry_index i)
{
    union {
        double real;
        uint64_t bits;
    } wide = {2 * (random_real_at(11, i) - 1)};
    union {
        float real;
        uint32_t bits;
    } narrow = {(float)wide.real};
    if (type >= FERRY_F32)
        return type == FERRY_F32 ? narrow.bits : wide.bits;
    return random_word_at(11, i) >> (type <= FERRY_U32 ? 32 : 0);
}

FERRY_DECLARE_KERNEL(sort_input, (int, type), (FERRY_OUT(uint32_t), narrow),
                     (FERRY_OUT(uint64_t), wide));
FERRY_DECLARE_KERNEL(sort_offsets, (ferry_index, size), (FERRY_OUT(int64_t), offsets));

#endif
