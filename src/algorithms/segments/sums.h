/* The library's own operators on segments, and the kernel that adds through a scatter plan. */
#ifndef FERRY_ALGORITHMS_SEGMENTS_SUMS_H
#define FERRY_ALGORITHMS_SEGMENTS_SUMS_H

#include <ferry/segments.h>

/* Any of the three arrays of positions may be NULL, for 0, 1, 2 and so on. A stride of 2 picks one
 * part of complex numbers. */
typedef struct {
    int32_t position_bytes, target_bytes, in_stride, out_stride;
    int32_t overwrites;
} summing;

/* Over sums. Each adds its terms to its target in their order, as the serial loop would. */
#define SUM_PARAMETERS(T)                                                       \
    (summing, how), (FERRY_IN(int32_t), offsets), (FERRY_IN(int32_t), sources), \
        (FERRY_IN(int32_t), targets), (FERRY_IN(T), in), (FERRY_INOUT(T), out)

#define DEFINE_SUMS(suffix, T)                                                              \
    FERRY_SEGMENT_KERNELS_(ferry_segment_sums_##suffix, FERRY_SUM(T, sum))                  \
    FERRY_SEGMENT_OPERATOR_(ferry_segment_sums_##suffix)                                    \
    FERRY_KERNEL(ferry_add_terms_##suffix, SUM_PARAMETERS(T))                               \
    {                                                                                       \
        FERRY_FOR(s) {                                                                      \
            ferry_index k = POSITION_OR_OWN(offsets, how.position_bytes, s);                \
            const ferry_index end = POSITION_OR_OWN(offsets, how.position_bytes, s + 1);    \
            FERRY_GLOBAL T *target =                                                        \
                out + POSITION_OR_OWN(targets, how.target_bytes, s) * how.out_stride;       \
            T sum = in[POSITION_OR_OWN(sources, how.position_bytes, k) * how.in_stride];    \
            if (!how.overwrites)                                                            \
                sum += *target;                                                             \
            while (++k < end)                                                               \
                sum += in[POSITION_OR_OWN(sources, how.position_bytes, k) * how.in_stride]; \
            *target = sum;                                                                  \
        }                                                                                   \
    }
#define POSITION_OR_OWN(array, bytes, k) ((array) ? ferry_position_(array, bytes, k) : (k))

#define DECLARE_SUMS(suffix, T) FERRY_DECLARE_KERNEL(ferry_add_terms_##suffix, SUM_PARAMETERS(T))
DECLARE_SUMS(u32, uint32_t);
DECLARE_SUMS(u64, uint64_t);
DECLARE_SUMS(f32, float);
DECLARE_SUMS(f64, double);

#if FERRY_HOST_CODE
extern const ferry_segment_operator_ *const ferry_sums_of_u32,
    *const ferry_sums_of_u64, *const ferry_sums_of_f32, *const ferry_sums_of_f64;
#endif

#endif
