/* A value for each lane of a slice, as the processor's vectors. */
#ifndef FERRY_SPARSE_AUTO_WINDOWS_LANES_H
#define FERRY_SPARSE_AUTO_WINDOWS_LANES_H

#include "sparse/auto/windows/layout.h"
#include "sparse/scalar.h"

/* Complex lanes are plain loops: unrolled, they gain little and take ten times as long to compile.
 */
#ifdef COMPLEX
enum { UNROLLS_LANES = 0 };
#define EACH_OF(index, count) for (int32_t index = 0; index < (count); index++)
typedef struct {
    scalar of[SLICE_LANES];
} lanes;
#define LANE(all, lane) (all).of[lane]
#define ADD_PRODUCTS(sums, a, b) \
    EACH_OF(each, SLICE_LANES)   \
    LANE(sums, each) = plus(LANE(sums, each), times(LANE(a, each), LANE(b, each)))
#define MULTIPLY_LANES(to, a, b) \
    EACH_OF(each, SLICE_LANES)   \
    LANE(to, each) = times(LANE(a, each), LANE(b, each))
#define LOAD_LANES(all, from)  \
    EACH_OF(each, SLICE_LANES) \
    LANE(all, each) = (from)[each]
#define SET_LANES(all, to)     \
    EACH_OF(each, SLICE_LANES) \
    LANE(all, each) = (to)
#define STORE_LANES(to, all)   \
    EACH_OF(each, SLICE_LANES) \
    (to)[each] = LANE(all, each)
#define ADD_LANES(sums, more)  \
    EACH_OF(each, SLICE_LANES) \
    LANE(sums, each) = plus(LANE(sums, each), LANE(more, each))
#define GATHER_LANES(all, lane, element) \
    EACH_OF(lane, SLICE_LANES)           \
    LANE(all, lane) = (element)
#else
enum { UNROLLS_LANES = 1 };
#define EACH_OF(index, count) \
    FERRY_UNROLL              \
    for (int32_t index = 0; index < (count); index++)
/* gcc keeps a vector that is wider than the processor's in memory. */
enum {
    NATIVE_WIDTH = FERRY_VECTOR_BYTES / sizeof(real),
    PART_WIDTH = NATIVE_WIDTH < SLICE_LANES ? NATIVE_WIDTH : SLICE_LANES,
    PARTS = SLICE_LANES / PART_WIDTH
};
typedef FERRY_VECTOR(real, PART_WIDTH) lanes_part;
typedef struct {
    lanes_part of[PARTS];
} lanes;
#define LANE(all, lane) (all).of[(lane) / PART_WIDTH][(lane) % PART_WIDTH]
#define ADD_PRODUCTS(sums, a, b) \
    EACH_OF(each, PARTS)         \
    (sums).of[each] += (a).of[each] * (b).of[each]
#define MULTIPLY_LANES(to, a, b) \
    EACH_OF(each, PARTS)         \
    (to).of[each] = (a).of[each] * (b).of[each]
#define LOAD_LANES(all, from) \
    EACH_OF(each, PARTS)      \
    (all).of[each] = FERRY_LOAD_UNALIGNED(lanes_part, (from) + each * PART_WIDTH)
#define SET_LANES(all, to) \
    EACH_OF(each, PARTS)   \
    (all).of[each] = FERRY_SPLAT(lanes_part, to)
#define STORE_LANES(to, all) \
    EACH_OF(each, PARTS)     \
    FERRY_STORE_UNALIGNED(lanes_part, (to) + each * PART_WIDTH, (all).of[each])
#define ADD_LANES(sums, more) \
    EACH_OF(each, PARTS)      \
    (sums).of[each] += (more).of[each]
/* By way of an array, or gcc would merge each element into the old vector. */
#define GATHER_LANES(all, lane, element)              \
    do {                                              \
        union {                                       \
            real each[SLICE_LANES];                   \
            lanes whole;                              \
        } gathered;                                   \
        EACH_OF(lane, SLICE_LANES)                    \
            gathered.each[lane] = (element);          \
        EACH_OF(each, PARTS)                          \
            (all).of[each] = gathered.whole.of[each]; \
    } while (0)
#endif

/* By halves, so that the additions do not wait for each other. */
#define SUM_OF_LANES(all)                                                          \
    plus(plus(plus(LANE(all, 0), LANE(all, 4)), plus(LANE(all, 2), LANE(all, 6))), \
         plus(plus(LANE(all, 1), LANE(all, 5)), plus(LANE(all, 3), LANE(all, 7))))

/* update() for a lane's worth of adjacent elements. */
FERRY_FORCE_INLINE void update_lanes(FERRY_GLOBAL scalar *y, spmv_factors factors,
                                     const lanes *sums)
{
    lanes factor, old, result;
    SET_LANES(factor, narrowed(factors.alpha));
    MULTIPLY_LANES(result, factor, *sums);
    if (!is_zero(narrowed(factors.beta))) {
        SET_LANES(factor, narrowed(factors.beta));
        LOAD_LANES(old, y);
        ADD_PRODUCTS(result, factor, old);
    }
    STORE_LANES(y, result);
}

/* How far ahead memory is asked for. A core's own guesses break down between slices. The longer
 * reach gains a Xeon with AVX-512 up to a fifth, and costs an EPYC with AVX2 up to a tenth. */
enum { BYTES_AHEAD = FERRY_VECTOR_BYTES < 64 ? 1024 : 6144 };
enum { VALUES_AHEAD = BYTES_AHEAD / sizeof(scalar), WORDS_AHEAD = BYTES_AHEAD / 4 };

#endif
