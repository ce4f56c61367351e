/* The public names of the quick functions, which host/quick.h or gpu/quick.h has defined. */
#ifndef FERRY_LOWERING_CORE_QUICK_H
#define FERRY_LOWERING_CORE_QUICK_H

#define ferry_quick_sqrt(x) FERRY_BY_PRECISION_(quick_sqrt, x)
#define ferry_quick_rsqrt(x) FERRY_BY_PRECISION_(quick_rsqrt, x)
#define ferry_quick_exp(x) FERRY_BY_PRECISION_(quick_exp, x)
#define ferry_quick_log(x) FERRY_BY_PRECISION_(quick_log, x)
#define ferry_quick_sin(x) FERRY_BY_PRECISION_(quick_sin, x)
#define ferry_quick_cos(x) FERRY_BY_PRECISION_(quick_cos, x)

FERRY_PAIR_PRECISIONS_(quick_sqrt)
FERRY_PAIR_PRECISIONS_(quick_rsqrt)
FERRY_PAIR_PRECISIONS_(quick_exp)
FERRY_PAIR_PRECISIONS_(quick_log)
FERRY_PAIR_PRECISIONS_(quick_sin)
FERRY_PAIR_PRECISIONS_(quick_cos)

#endif
