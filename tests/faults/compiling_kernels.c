#include "compiling_kernels.h"

FERRY_KERNEL(set_to, (FERRY_CONSTANT_ARG(int), value), (FERRY_OUT(int64_t), x))
{
    FERRY_FOR(i)
        x[i] = value;
}
