/* What the sparse kernels and the code that launches them have in common. */
#ifndef FERRY_SPARSE_KERNEL_TERMS_H
#define FERRY_SPARSE_KERNEL_TERMS_H

#include "algorithms/indices.h"

#include <ferry/complex.h>

/* Both hold a number of any of the four types exactly. */
typedef struct {
    ferry_c64 alpha, beta;
} spmv_factors;

enum { MAX_VECTORS = 32 }; /* that one launch multiplies */

/* An array of positions among the entries has 32 or 64 bits. A kernel takes it as two pointers,
 * of which one is NULL: a branch that all lanes take alike is cheaper than twice the kernels. */
#define POSITIONS_IN(name) (FERRY_IN(int32_t), name##_32), (FERRY_IN(int64_t), name##_64)
#define POSITIONS_OUT(name) (FERRY_OUT(int32_t), name##_32), (FERRY_OUT(int64_t), name##_64)
#define POSITIONS_PARAMETER(name) \
    FERRY_GLOBAL const int32_t *name##_32, FERRY_GLOBAL const int64_t *name##_64
#define POSITIONS(name) name##_32, name##_64
#define POSITION(name, i) (name##_32 ? (ferry_index)name##_32[i] : name##_64[i])
#define SET_POSITION(name, i, to) \
    (name##_32 ? (void)(name##_32[i] = (int32_t)(to)) : (void)(name##_64[i] = (to)))

/* The values of a real matrix, for an untyped kernel. One of the two is NULL. */
#define REALS_IN (FERRY_IN(float), floats), (FERRY_IN(double), doubles)
#define BOTH_PRECISIONS(type, values) \
    (type) == FERRY_F32 ? (values) : NULL, (type) == FERRY_F64 ? (values) : NULL
#define REAL_AT(k) (floats ? (double)floats[k] : doubles[k])

/* The row that holds `entry`. */
FERRY_FUNCTION ferry_index row_of_entry(POSITIONS_PARAMETER(offsets), ferry_index rows,
                                        ferry_index entry)
{
    ferry_index low = 0, high = rows - 1;
    while (low < high) {
        ferry_index middle = low + (high - low) / 2;
        if (POSITION(offsets, middle + 1) > entry)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* A typed kernel NAME is compiled four times, as NAME_f32 and so on. `parameters(T)` lists its
 * parameters, and BY_TYPE(type, NAME, queue, shape, arguments...) launches the one for a type. */
#define DECLARE_TYPED_KERNEL(name, parameters)               \
    FERRY_DECLARE_KERNEL(name##_f32, parameters(float));     \
    FERRY_DECLARE_KERNEL(name##_f64, parameters(double));    \
    FERRY_DECLARE_KERNEL(name##_c32, parameters(ferry_c32)); \
    FERRY_DECLARE_KERNEL(name##_c64, parameters(ferry_c64))

#define BY_TYPE(type, name, ...)                     \
    ((type) == FERRY_F32   ? name##_f32(__VA_ARGS__) \
     : (type) == FERRY_F64 ? name##_f64(__VA_ARGS__) \
     : (type) == FERRY_C32 ? name##_c32(__VA_ARGS__) \
                           : name##_c64(__VA_ARGS__))

#endif
