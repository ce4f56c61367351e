#include "launch_kernels.h"

FERRY_KERNEL(do_nothing)
{
    FERRY_FOR(i) {
    }
}
