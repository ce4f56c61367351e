#include "sparse/packing_kernels.h"

#define DEFINE_PACKING(name, T)                                               \
    FERRY_KERNEL(name, PACKING_PARAMETERS(T))                                 \
    {                                                                         \
        FERRY_FOR(i, k) {                                                     \
            const ferry_index source = i * in_from.down + k * in_from.across; \
            const ferry_index target = i * in_to.down + k * in_to.across;     \
            to[parts * target] = from[parts * source];                        \
            if (parts == 2)                                                   \
                to[2 * target + 1] = from[2 * source + 1];                    \
        }                                                                     \
    }

DEFINE_PACKING(ferry_spmm_pack_floats, float)
DEFINE_PACKING(ferry_spmm_pack_doubles, double)
