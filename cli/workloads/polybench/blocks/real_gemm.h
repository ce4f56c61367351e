/* The library's matrix products for the type `real`. */
#ifndef POLYBENCH_REAL_GEMM_H
#define POLYBENCH_REAL_GEMM_H

#include "workloads/polybench/typed.h"

#if FERRY_HOST_CODE
#include <ferry/gemm.h>
#include <ferry/gemv.h>

#define real_gemm _Generic((real)0, float : ferry_gemm_f32, double : ferry_gemm_f64)
#define real_gemv _Generic((real)0, float : ferry_gemv_f32, double : ferry_gemv_f64)
#endif

#endif
