#include "runtime/view_kernels.h"

#define OFFSET(s) (i * (s)[0] + j * (s)[1] + k * (s)[2] + l * (s)[3] + m * (s)[4])

#define DEFINE_COPY(name, word)                                  \
    BOX_COPY(FERRY_KERNEL, name, word)                           \
    {                                                            \
        FERRY_FOR(i, j, k, l, m)                                 \
            to[OFFSET(strides.to)] = from[OFFSET(strides.from)]; \
    }

DEFINE_COPY(ferry_copy_box_8, uint8_t)
DEFINE_COPY(ferry_copy_box_32, uint32_t)
DEFINE_COPY(ferry_copy_box_64, uint64_t)
