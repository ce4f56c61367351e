/* NVIDIA's approximate instructions, for quick.h. */
#ifndef FERRY_LOWERING_GPU_QUICK_PTX_H
#define FERRY_LOWERING_GPU_QUICK_PTX_H

#include <ferry/lowering/gpu/ptx.h>

#define FERRY_APPROXIMATE_(name, x) ferry_approximate_##name##_(x)

#define FERRY_APPROXIMATE_IN_PTX_(name, instruction)                               \
    FERRY_INLINE_ float ferry_approximate_##name##_(float x)                       \
    {                                                                              \
        float result;                                                              \
        FERRY_ASM_(instruction ".approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(x)); \
        return result;                                                             \
    }

FERRY_APPROXIMATE_IN_PTX_(sqrt, "sqrt")
FERRY_APPROXIMATE_IN_PTX_(rsqrt, "rsqrt")
FERRY_APPROXIMATE_IN_PTX_(exp2, "ex2")
FERRY_APPROXIMATE_IN_PTX_(log2, "lg2")
FERRY_APPROXIMATE_IN_PTX_(sin, "sin")
FERRY_APPROXIMATE_IN_PTX_(cos, "cos")

#endif
