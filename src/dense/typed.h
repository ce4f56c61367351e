/* All kernels for one type. The kernel file first defines `real` and TYPED(name). */
#include "dense/gemm_kernels.h"
#include "dense/gemv_kernels.h"

/* What a GPU's lane moves at once. */
enum { RUN = 16 / sizeof(real) };
typedef FERRY_VECTOR(real, RUN) run;

FERRY_FORCE_INLINE void update(FERRY_GLOBAL real *c, real alpha, real sum, real beta)
{
    *c = beta == 0 ? alpha * sum : alpha * sum + beta * *c;
}

#include "dense/gemv_by_lanes.h"
#include "dense/gemv_by_vectors.h"
#include "dense/packed.h"
#include "dense/staged.h"
