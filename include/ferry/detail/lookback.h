/* A decoupled look-back: teams draw tiles in order, post each tile's total, and read what comes
 * before.
 *
 * Its state starts as zeros, and is a tree: a total for each tile, for each 32 tiles, for each 32
 * of those, and so on. A tile's prefix is at most 31 totals from each level, always the same ones
 * in the same order, so rounding never depends on timing, and no tile waits for a chain of others.
 */
#ifndef FERRY_DETAIL_LOOKBACK_H
#define FERRY_DETAIL_LOOKBACK_H

#include <ferry/kernel.h>

enum {
    FERRY_LOOKBACK_BITS_ = 5,
    FERRY_LOOKBACK_RADIX_ = 1 << FERRY_LOOKBACK_BITS_,
    FERRY_LOOKBACK_LEVELS_ = 8,
    FERRY_LOOKBACK_HEADER_ = 32, /* words: the next ticket, then the total of all tiles */
    FERRY_LOOKBACK_TOTAL_ = 16
};

#define FERRY_WORDS_OF_(type) ((int)(sizeof(type) + 3) / 4)

/* Where a level's totals start, counted in totals. */
FERRY_FUNCTION ferry_index ferry_lookback_level_(ferry_index tiles, int level)
{
    ferry_index start = 0;
    for (; level > 0; level--, tiles >>= FERRY_LOOKBACK_BITS_)
        start += tiles;
    return start;
}

FERRY_FUNCTION ferry_index ferry_lookback_words_(ferry_index tiles, size_t total_bytes)
{
    return FERRY_LOOKBACK_HEADER_ + ferry_lookback_level_(tiles, FERRY_LOOKBACK_LEVELS_) *
                                        (ferry_index)((total_bytes + 3) / 4);
}

// clang-format off
#define FERRY_LOOKBACK_(reducer, T, v, post, await, before)                                        \
    /* Each 32 bits of a total carry their own flag, so that no fence is needed. */                \
    FERRY_FORCE_INLINE void post(FERRY_GLOBAL uint64_t *lookback, ferry_index slot, T total)       \
    {                                                                                              \
        union { uint32_t words[FERRY_WORDS_OF_(T)]; T whole; } parcel = {{0}};                     \
        parcel.whole = total;                                                                      \
        FERRY_UNROLL                                                                               \
        for (int w = 0; w < FERRY_WORDS_OF_(T); w++)                                             \
            ferry_atomic_store(lookback + FERRY_LOOKBACK_HEADER_ +                                 \
                                   slot * FERRY_WORDS_OF_(T) + w,                                \
                               UINT64_C(1) << 32 | parcel.words[w]);                               \
    }                                                                                              \
                                                                                                   \
    FERRY_FORCE_INLINE T await(FERRY_GLOBAL uint64_t *lookback, ferry_index slot)                  \
    {                                                                                              \
        union { uint32_t words[FERRY_WORDS_OF_(T)]; T whole; } parcel;                           \
        uint64_t flags;                                                                            \
        do {                                                                                       \
            flags = UINT64_C(1) << 32;                                                             \
            FERRY_UNROLL                                                                           \
            for (int w = 0; w < FERRY_WORDS_OF_(T); w++) {                                       \
                uint64_t word =                                                                    \
                    ferry_atomic_load(lookback + FERRY_LOOKBACK_HEADER_ +                          \
                                      slot * FERRY_WORDS_OF_(T) + w);                            \
                parcel.words[w] = (uint32_t)word;                                                  \
                flags &= word;                                                                     \
            }                                                                                      \
        } while (!flags);                                                                          \
        return parcel.whole;                                                                       \
    }                                                                                              \
                                                                                                   \
    /* Posts the tile's total, and gives the join of all tiles before it. */                       \
    FERRY_FORCE_INLINE T before(FERRY_CONTEXT, FERRY_GLOBAL uint64_t *lookback, ferry_index tiles, \
                                ferry_index tile, T own, FERRY_LOCAL T *parts)                     \
    {                                                                                              \
        FERRY_NO_BARRIERS;                                                                         \
        int levels = 0;                                                                            \
        while (tile >> FERRY_LOOKBACK_BITS_ * levels)                                              \
            levels++;                                                                              \
        FERRY_SINGLE post(lookback, tile, own);                                                    \
        /* A group reads each level. The last tile of 32 posts their total before it waits for a   \
         * higher level, so the first group reads all the levels that the tile completes. Groups   \
         * are whole warps, since two in one wavefront of 64 would wait together. */               \
        int completed = 0;                                                                         \
        while ((~tile >> FERRY_LOOKBACK_BITS_ * completed) % FERRY_LOOKBACK_RADIX_ == 0)           \
            completed++;                                                                           \
        FERRY_GROUPS(job, 0, levels - completed + 1, FERRY_MAX_GROUP_WIDTH_) {                     \
            T subtree = own;                                                                       \
            int last = completed + (int)job - 1;                                                   \
            for (int level = job ? last : 0; level <= last; level++) {                             \
                ferry_index place = tile >> FERRY_LOOKBACK_BITS_ * level;                          \
                ferry_index end = ferry_lookback_level_(tiles, level) + place;                     \
                T v = FERRY_IDENTITY_(reducer);                                                    \
                FERRY_GROUP_SCAN(slot, end - place % FERRY_LOOKBACK_RADIX_, end, reducer, ferry_p, \
                                 await(lookback, slot)) {}                                         \
                subtree = job ? subtree : FERRY_JOIN_(reducer, v, subtree);                        \
                FERRY_GROUP_SINGLE {                                                               \
                    parts[level] = v;                                                              \
                    if (job == 0)                                                                  \
                        post(lookback, ferry_lookback_level_(tiles, level + 1) +                   \
                                        place / FERRY_LOOKBACK_RADIX_, subtree);                   \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        FERRY_BARRIER();                                                                           \
        T joined = FERRY_IDENTITY_(reducer);                                                       \
        while (levels-- > 0)                                                                       \
            joined = FERRY_JOIN_(reducer, joined, parts[levels]);                                  \
        return joined;                                                                             \
    }
// clang-format on

#endif
