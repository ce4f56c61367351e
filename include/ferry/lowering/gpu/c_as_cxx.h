/* C for NVRTC and hipRTC, which read it as C++. */
#ifndef FERRY_LOWERING_GPU_C_AS_CXX_H
#define FERRY_LOWERING_GPU_C_AS_CXX_H

#define FERRY_GLOBAL
#define FERRY_LOCAL
#define FERRY_FUNCTION static __device__ inline
#define FERRY_INLINE_ static __device__ __forceinline__
#define FERRY_RARE_ static __device__ __noinline__
#define FERRY_LITERAL_ const char *
#define FERRY_CONSTANT static __device__ const
#define FERRY_VECTOR_BYTES 16

#define restrict __restrict__
#define register
#define _Bool bool
#define _Alignas alignas
#define _Alignof alignof
#define _Static_assert static_assert
#define INFINITY ((float)1e300)
#define NAN (INFINITY * 0.0F)
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)
typedef long intptr_t;
typedef unsigned long uintptr_t;

#include <ferry/lowering/gpu/common.h>

#define isnormal(x) ferry_is_normal_(x)
FERRY_INLINE_ bool ferry_is_normal_(float x)
{
    return isfinite(x) && fabsf(x) >= FLT_MIN;
}
FERRY_INLINE_ bool ferry_is_normal_(double x)
{
    return isfinite(x) && fabs(x) >= DBL_MIN;
}

#endif
