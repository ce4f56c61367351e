#include "vectors.h"

enum { DOUBLES = FERRY_VECTOR_BYTES / sizeof(double) };
typedef FERRY_VECTOR(double, DOUBLES) doubles;

FERRY_KERNEL(vector_triad, (double, s), (FERRY_IN(double), b), (FERRY_IN(double), c),
             (FERRY_OUT(double), a))
{
    FERRY_FOR(strip) {
        for (ferry_index i = strip * STRIP; i < (strip + 1) * STRIP; i += DOUBLES)
            FERRY_STORE_STREAMING(doubles, a + i,
                                  FERRY_LOAD(doubles, b + i) + s * FERRY_LOAD(doubles, c + i));
    }
}

FERRY_KERNEL(report_vector_bytes, (FERRY_OUT(int32_t), bytes))
{
    FERRY_FOR(i)
        bytes[i] = FERRY_VECTOR_BYTES;
}

#define T int32_t
#define TYPED(name) name##_i32
#include "vectors_typed.h"

#define T uint32_t
#define TYPED(name) name##_u32
#include "vectors_typed.h"

#define T int64_t
#define TYPED(name) name##_i64
#include "vectors_typed.h"

#define T uint64_t
#define TYPED(name) name##_u64
#include "vectors_typed.h"

#define T float
#define TYPED(name) name##_f32
#include "vectors_typed.h"

#define T double
#define TYPED(name) name##_f64
#include "vectors_typed.h"
