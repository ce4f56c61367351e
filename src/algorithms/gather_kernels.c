#include "gather_kernels.h"

#include <ferry/require.h>

/* The operation is the same in every iteration, so its branches cost little beside the accesses. */
#define INDIRECT_KERNEL(name, type)                                                 \
    FERRY_KERNEL(name, FERRY_INDIRECT_PARAMETERS_(type))                            \
    {                                                                               \
        FERRY_FOR(k) {                                                              \
            ferry_index index = is_wide ? wide[k] : narrow[k];                      \
            if ((uint64_t)index >= (uint64_t)limit)                                 \
                FERRY_ALWAYS_ABORT("an index is negative, or not below its limit"); \
            else if (operation == FERRY_GATHERS_)                                   \
                out[k] = in[index];                                                 \
            else if (operation == FERRY_STORES_)                                    \
                out[index] = in[k];                                                 \
            else if (operation == FERRY_STORES_ATOMICALLY_)                         \
                ferry_atomic_store(out + index, in[k]);                             \
            else                                                                    \
                (void)ferry_atomic_add(out + index, in[k]);                         \
        }                                                                           \
    }

INDIRECT_KERNEL(ferry_gather_or_scatter_u32, uint32_t)
INDIRECT_KERNEL(ferry_gather_or_scatter_u64, uint64_t)
INDIRECT_KERNEL(ferry_gather_or_scatter_f32, float)
INDIRECT_KERNEL(ferry_gather_or_scatter_f64, double)
