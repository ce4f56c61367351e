#ifndef CONFORMANCE_VECTORS_H
#define CONFORMANCE_VECTORS_H

#include <ferry/kernel.h>

/* Vectors of each width cover a strip of elements, and write one row of that length per result. */
enum { STRIP = 16, WIDTHS = 5 };

enum {
    ROW_SUM,
    ROW_DIFFERENCE,
    ROW_PRODUCT,
    ROW_QUOTIENT,
    ROW_NEGATED,
    ROW_SCALAR_RIGHT,
    ROW_SCALAR_LEFT,
    ROW_ASSIGNED,
    ROW_SPLAT,
    ROW_ELEMENTS,
    ROW_STREAMED,
    ROW_STREAMED_NUMBERS,
    ROW_FROM_SCRATCH,
    ROW_FROM_SCRATCH_UNALIGNED,
    ROW_UNALIGNED, /* starts one element late, and so takes two rows */
    ROWS = ROW_UNALIGNED + 2
};

/* Elements of scratch for each strip. */
enum { STRIP_SCRATCH = 3 * STRIP };

/* `strip` is STRIP. As a constant it gets every loop unrolled, which takes minutes to compile. */
#define VECTOR_PARAMETERS(T)                                                                  \
    (ferry_index, strips_per_team), (int, strip), (T, s), (FERRY_IN(T), a), (FERRY_IN(T), b), \
        (FERRY_OUT(T), out)

FERRY_DECLARE_KERNEL(use_vectors_i32, VECTOR_PARAMETERS(int32_t));
FERRY_DECLARE_KERNEL(use_vectors_u32, VECTOR_PARAMETERS(uint32_t));
FERRY_DECLARE_KERNEL(use_vectors_i64, VECTOR_PARAMETERS(int64_t));
FERRY_DECLARE_KERNEL(use_vectors_u64, VECTOR_PARAMETERS(uint64_t));
FERRY_DECLARE_KERNEL(use_vectors_f32, VECTOR_PARAMETERS(float));
FERRY_DECLARE_KERNEL(use_vectors_f64, VECTOR_PARAMETERS(double));
FERRY_DECLARE_KERNEL(report_vector_bytes, (FERRY_OUT(int32_t), bytes));
FERRY_DECLARE_KERNEL(vector_triad, (double, s), (FERRY_IN(double), b), (FERRY_IN(double), c),
                     (FERRY_OUT(double), a));

#endif
