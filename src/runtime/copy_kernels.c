#include "runtime/copy_kernels.h"

#define DEFINE_COPY(name, word)                                       \
    FERRY_KERNEL(name, (FERRY_OUT(word), to), (FERRY_IN(word), from)) \
    {                                                                 \
        FERRY_FOR(i)                                                  \
            to[i] = from[i];                                          \
    }

DEFINE_COPY(ferry_copy_8, uint8_t)
DEFINE_COPY(ferry_copy_32, uint32_t)
DEFINE_COPY(ferry_copy_64, uint64_t)

FERRY_KERNEL(ferry_copy_as_result, (FERRY_IN(uint8_t), from), (FERRY_ARRAY_RESULT(uint8_t), to))
{
    FERRY_REDUCE(i, FERRY_ARRAY(FERRY_BIT_OR(uint8_t, to)))
        to[i] |= from[i];
}
