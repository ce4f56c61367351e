#include "kernels.h"

FERRY_KERNEL(sort_input, (int, type), (FERRY_OUT(uint32_t), narrow), (FERRY_OUT(uint64_t), wide))
{
    FERRY_FOR(i) {
        if (narrow)
            narrow[i] = (uint32_t)sort_key_at(type, i);
        else
            wide[i] = sort_key_at(type, i);
    }
}

FERRY_KERNEL(sort_offsets, (ferry_index, size), (FERRY_OUT(int64_t), offsets))
{
    FERRY_FOR(row)
        offsets[row] = row * size;
}
