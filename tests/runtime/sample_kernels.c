#include "sample_kernels.h"

#include <deeper/guarded.h>
#include <once.h>

#include "included/once.h"

#if FERRY_HOST_CODE
#include <stdio.h>
#endif

FERRY_KERNEL(add_up_sources, (FERRY_RESULT(int64_t), total))
{
    FERRY_REDUCE(i, FERRY_SUM(int64_t, total))
        total += FROM_COMMAND_LINE + from_once() + from_guarded();
}
