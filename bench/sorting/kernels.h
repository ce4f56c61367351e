/* Inputs that follow from their index, and checks of the results on the device. */
#ifndef BENCH_SORTING_KERNELS_H
#define BENCH_SORTING_KERNELS_H

#include <ferry/select.h>

enum { RANDOM_KEYS, SORTED_KEYS, REVERSED_KEYS, EQUAL_KEYS, ARRANGEMENTS };

typedef struct {
    ferry_index count;
    int32_t key_bytes, arrangement;
} key_set;

FERRY_FUNCTION uint64_t scrambled(uint64_t bits)
{
    bits = (bits + 1) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return bits ^ bits >> 32;
}

/* Sorted keys are random too, each within its own share of all values. */
FERRY_FUNCTION uint64_t key_of(key_set set, ferry_index i)
{
    const uint64_t share = UINT64_MAX / (uint64_t)set.count, bits = scrambled((uint64_t)i);
    const uint64_t place = (uint64_t)(set.arrangement == SORTED_KEYS ? i : set.count - 1 - i);
    const uint64_t key = set.arrangement == RANDOM_KEYS  ? bits
                         : set.arrangement == EQUAL_KEYS ? scrambled(0)
                                                         : place * share + bits % share;
    return key >> (64 - 8 * set.key_bytes);
}

/* `values` gets the indices, and `flags` whether a key is in the lower half. Either may be NULL. */
FERRY_DECLARE_KERNEL(make_keys, (key_set, set), (FERRY_OUT(uint32_t), keys),
                     (FERRY_OUT(uint32_t), values), (FERRY_OUT(uint8_t), flags));

/* `surplus` is 0 if the keys are those of the set, and so are the values if there are any. */
FERRY_DECLARE_KERNEL(judge_sort, (key_set, set), (int, is_stable), (FERRY_IN(uint32_t), keys),
                     (FERRY_IN(uint32_t), values), (FERRY_RESULT(uint64_t), faults),
                     (FERRY_RESULT(uint64_t), surplus));

FERRY_DECLARE_SELECT(select_below, uint64_t, (uint64_t, limit));

/* Over the input. The first gives 1 for each key to keep, and the second takes the scan of those.
 */
FERRY_DECLARE_KERNEL(mark_kept, (uint64_t, limit), (FERRY_IN(uint64_t), in),
                     (FERRY_OUT(uint32_t), marks));
FERRY_DECLARE_KERNEL(judge_selection, (uint64_t, limit), (FERRY_IN(uint32_t), places),
                     (FERRY_IN(uint64_t), out), (FERRY_RESULT(uint64_t), faults));

/* Terms from 0 to 3. */
FERRY_FUNCTION int term_of(ferry_index i)
{
    return (int)(scrambled((uint64_t)i) % 4);
}

FERRY_DECLARE_KERNEL(make_terms, (FERRY_OUT(float), narrow), (FERRY_OUT(double), wide));

#endif
