#include "left_out.h"

FERRY_KERNEL(left_out, (FERRY_OUT(int), x))
{
    FERRY_FOR(i)
        x[i] = 1;
}
