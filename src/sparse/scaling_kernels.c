#include "sparse/scaling_kernels.h"

#define DEFINE_SCALING(name, T)                                                       \
    FERRY_KERNEL(name, SCALING_PARAMETERS(T))                                         \
    {                                                                                 \
        T re = (T)beta.re, im = (T)beta.im;                                           \
        bool clears = re == 0 && im == 0;                                             \
        FERRY_FOR(line, along) {                                                      \
            const ferry_index i = line * stride + along;                              \
            if (is_complex) {                                                         \
                T old_re = clears ? 0 : y[2 * i], old_im = clears ? 0 : y[2 * i + 1]; \
                y[2 * i] = re * old_re - im * old_im;                                 \
                y[2 * i + 1] = re * old_im + im * old_re;                             \
            } else {                                                                  \
                y[i] = clears ? 0 : re * y[i];                                        \
            }                                                                         \
        }                                                                             \
    }

DEFINE_SCALING(ferry_spmv_scale_floats, float)
DEFINE_SCALING(ferry_spmv_scale_doubles, double)
