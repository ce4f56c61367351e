#include "runtime/fill_kernels.h"

/* The little-endian bytes from `offset` on. Indexing by a variable would copy the pattern from a
 * GPU's registers to memory, in every lane. */
FERRY_FUNCTION uint64_t bytes_from(const fill_pattern *pattern, ferry_index offset)
{
    uint64_t word = 0;
    FERRY_UNROLL
    for (int k = 0; k < FILL_PATTERN_WORDS; k++)
        word = k == offset / 8 ? pattern->words[k] : word;
    return word >> offset % 8 * 8;
}

#define DEFINE_FILL(name, word)                                                               \
    FERRY_KERNEL(name, (FERRY_OUT(word), to), (fill_pattern, pattern), (ferry_index, period)) \
    {                                                                                         \
        word first = (word)pattern.words[0];                                                  \
        FERRY_FOR(i)                                                                          \
            to[i] = period == 1                                                               \
                        ? first                                                               \
                        : (word)bytes_from(&pattern, i % period * (ferry_index)sizeof(word)); \
    }

DEFINE_FILL(ferry_fill_8, uint8_t)
DEFINE_FILL(ferry_fill_32, uint32_t)
DEFINE_FILL(ferry_fill_64, uint64_t)
