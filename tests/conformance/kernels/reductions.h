#ifndef CONFORMANCE_REDUCTIONS_H
#define CONFORMANCE_REDUCTIONS_H

#include "operators.h"

#define DECLARE_ARITHMETIC(T, suffix)                                                          \
    FERRY_DECLARE_KERNEL(reduce_arithmetic_##suffix, (FERRY_IN(T), x), (FERRY_IN(T), factors), \
                         (FERRY_RESULT(T), sum), (FERRY_RESULT(T), product),                   \
                         (FERRY_RESULT(T), lowest), (FERRY_RESULT(T), highest))
#define DECLARE_LOGIC(T, suffix)                                                               \
    FERRY_DECLARE_KERNEL(reduce_logic_##suffix, (FERRY_IN(T), x), (FERRY_RESULT(T), all_zero), \
                         (FERRY_RESULT(T), any_set), (FERRY_RESULT(T), never_set),             \
                         (FERRY_RESULT(T), ever_set), (FERRY_RESULT(T), parity))

DECLARE_ARITHMETIC(int32_t, i32);
DECLARE_ARITHMETIC(uint32_t, u32);
DECLARE_ARITHMETIC(int64_t, i64);
DECLARE_ARITHMETIC(uint64_t, u64);
DECLARE_ARITHMETIC(float, f32);
DECLARE_ARITHMETIC(double, f64);
DECLARE_LOGIC(int32_t, i32);
DECLARE_LOGIC(uint32_t, u32);
DECLARE_LOGIC(int64_t, i64);
DECLARE_LOGIC(uint64_t, u64);

FERRY_DECLARE_KERNEL(reduce_structs, (FERRY_IN(int64_t), x), (FERRY_RESULT(peak), top),
                     (FERRY_RESULT(histogram), counts));
FERRY_DECLARE_KERNEL(reduce_box, (FERRY_RESULT(int8_t), lowest), (FERRY_RESULT(double), sum),
                     (FERRY_RESULT(uint16_t), highest));
FERRY_DECLARE_KERNEL(subtract_total, (FERRY_IN(double), total), (FERRY_INOUT(double), x));
FERRY_DECLARE_KERNEL(reduce_rows, (ferry_index, n), (FERRY_IN(int64_t), x),
                     (FERRY_RESULT(int64_t), sum), (FERRY_RESULT(int32_t), rows_counted),
                     (FERRY_RESULT(peak), heaviest));
FERRY_DECLARE_KERNEL(sum_real_rows, (ferry_index, n), (FERRY_IN(double), x),
                     (FERRY_RESULT(double), sum));

#endif
