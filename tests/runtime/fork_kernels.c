#include "fork_kernels.h"

FERRY_KERNEL(add_up, (FERRY_IN(int32_t), terms), (FERRY_RESULT(int32_t), sum))
{
    FERRY_REDUCE(i, FERRY_SUM(int32_t, sum))
        sum += terms[i];
}

FERRY_KERNEL(wait_at, (FERRY_INOUT(int32_t), gate))
{
    FERRY_FOR(i) {
        ferry_atomic_store(gate + i, 1);
        while (ferry_atomic_load(gate + i) != 2)
            continue;
    }
}
