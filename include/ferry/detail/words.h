/* Arrays whose elements have 4 or 8 bytes, as a launch says: offsets, permutations, and the values
 * that follow a sort's keys. A branch that all lanes take alike is cheaper than twice the kernels.
 */
#ifndef FERRY_DETAIL_WORDS_H
#define FERRY_DETAIL_WORDS_H

#include <ferry/kernel.h>

FERRY_FORCE_INLINE uint64_t ferry_word_(FERRY_GLOBAL const void *array, int bytes, ferry_index k)
{
    return bytes == 4 ? ((FERRY_GLOBAL const uint32_t *)array)[k]
                      : ((FERRY_GLOBAL const uint64_t *)array)[k];
}

FERRY_FORCE_INLINE void ferry_set_word_(FERRY_GLOBAL void *array, int bytes, ferry_index k,
                                        uint64_t word)
{
    if (bytes == 4)
        ((FERRY_GLOBAL uint32_t *)array)[k] = (uint32_t)word;
    else
        ((FERRY_GLOBAL uint64_t *)array)[k] = word;
}

FERRY_FORCE_INLINE ferry_index ferry_position_(FERRY_GLOBAL const void *array, int bytes,
                                               ferry_index k)
{
    return bytes == 4 ? ((FERRY_GLOBAL const int32_t *)array)[k]
                      : ((FERRY_GLOBAL const int64_t *)array)[k];
}

/* The segment that holds `item`, which is one of those from `low` to `high`. */
FERRY_FUNCTION ferry_index ferry_segment_of_(FERRY_GLOBAL const void *offsets, int bytes,
                                             ferry_index low, ferry_index high, ferry_index item)
{
    while (low < high) {
        const ferry_index middle = low + (high - low) / 2;
        if (ferry_position_(offsets, bytes, middle + 1) > item)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

FERRY_FORCE_INLINE ferry_index ferry_clamp_(ferry_index x, ferry_index low, ferry_index high)
{
    return x < low ? low : x > high ? high : x;
}

#endif
