/* Over the indices, which are in `narrow` unless `is_wide`. Signed integers run as unsigned ones.
 */
#ifndef FERRY_ALGORITHMS_GATHER_KERNELS_H
#define FERRY_ALGORITHMS_GATHER_KERNELS_H

#include <ferry/kernel.h>

enum { FERRY_GATHERS_, FERRY_STORES_, FERRY_STORES_ATOMICALLY_, FERRY_ADDS_ATOMICALLY_ };

#define FERRY_INDIRECT_PARAMETERS_(type)                                       \
    (int32_t, operation), (int32_t, is_wide), (FERRY_IN(int32_t), narrow),     \
        (FERRY_IN(int64_t), wide), (ferry_index, limit), (FERRY_IN(type), in), \
        (FERRY_INOUT(type), out)

FERRY_DECLARE_KERNEL(ferry_gather_or_scatter_u32, FERRY_INDIRECT_PARAMETERS_(uint32_t));
FERRY_DECLARE_KERNEL(ferry_gather_or_scatter_u64, FERRY_INDIRECT_PARAMETERS_(uint64_t));
FERRY_DECLARE_KERNEL(ferry_gather_or_scatter_f32, FERRY_INDIRECT_PARAMETERS_(float));
FERRY_DECLARE_KERNEL(ferry_gather_or_scatter_f64, FERRY_INDIRECT_PARAMETERS_(double));

#endif
