/* The order of the six number types, as that of unsigned ranks. */
#ifndef FERRY_ALGORITHMS_KEY_ORDER_H
#define FERRY_ALGORITHMS_KEY_ORDER_H

#include <ferry/detail/merge_kernels.h>
#include <ferry/type.h>

#define INFINITY_BITS_u32 0x7F800000U
#define INFINITY_BITS_u64 UINT64_C(0x7FF0000000000000)

/* A float's rank runs from 0 for minus infinity, through one for both zeros, to all ones for a NaN.
 */
#define DEFINE_RANKS(suffix, K)                                                          \
    FERRY_FORCE_INLINE K ordered_##suffix(K bits, int is_float)                          \
    {                                                                                    \
        const K magnitude = bits & (K)-1 >> 1, infinity = INFINITY_BITS_##suffix;        \
        if (!is_float)                                                                   \
            return bits;                                                                 \
        return (bits == magnitude ? infinity + magnitude : infinity - magnitude) |       \
               ((K)0 - (magnitude > infinity));                                          \
    }                                                                                    \
    FERRY_FORCE_INLINE K rank_##suffix(K bits, ferry_key_order_ order)                   \
    {                                                                                    \
        return (ordered_##suffix(bits, order.is_float) ^ (K)order.flip) & (K)order.mask; \
    }

DEFINE_RANKS(u32, uint32_t)
DEFINE_RANKS(u64, uint64_t)

#if FERRY_HOST_CODE
static inline ferry_key_order_ order_of(ferry_type type, bool descending)
{
    const uint64_t all = ferry_type_bytes(type) == 4 ? UINT32_MAX : UINT64_MAX;
    const uint64_t sign = type == FERRY_I32 || type == FERRY_I64 ? all - all / 2 : 0;
    return (ferry_key_order_){descending ? all ^ sign : sign, all, type >= FERRY_F32, descending};
}
#endif

#endif
