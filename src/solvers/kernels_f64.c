#define REAL double
#define TYPED(name) name##_f64
#include "solvers/typed_kernels.h"

FERRY_KERNEL(ferry_cg_add_parts, (FERRY_IN(double), parts), (FERRY_RESULT(double), pq))
{
    FERRY_REDUCE(k, FERRY_SUM(double, pq))
        pq += parts[k];
}
