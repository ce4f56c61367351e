/* All variants for one type. The kernel file first defines `real` and TYPED(name). */
#include "dense/kernels.h"

FERRY_FORCE_INLINE void update(FERRY_GLOBAL real *c, real alpha, real sum, real beta)
{
    *c = beta == 0 ? alpha * sum : alpha * sum + beta * *c;
}

#include "dense/packed.h"
#include "dense/staged.h"
