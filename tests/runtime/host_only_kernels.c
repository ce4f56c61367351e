#include "host_only_kernels.h"

#include <stdlib.h>

FERRY_KERNEL(call_c_library, (FERRY_RESULT(int), line))
{
    FERRY_REDUCE(i, FERRY_SUM(int, line))
        line += __LINE__ + (int)strtol("0", NULL, 10);
}
