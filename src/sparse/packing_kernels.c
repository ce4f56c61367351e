#include "sparse/packing_kernels.h"

#define DEFINE_PACKING(name, T)                                            \
    FERRY_KERNEL(name, PACKING_PARAMETERS(T))                              \
    {                                                                      \
        FERRY_FOR(i) {                                                     \
            to[parts * i * to_stride] = from[parts * i * from_stride];     \
            if (parts == 2)                                                \
                to[2 * i * to_stride + 1] = from[2 * i * from_stride + 1]; \
        }                                                                  \
    }

DEFINE_PACKING(ferry_spmm_pack_floats, float)
DEFINE_PACKING(ferry_spmm_pack_doubles, double)
