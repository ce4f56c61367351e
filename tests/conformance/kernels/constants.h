#ifndef CONFORMANCE_CONSTANTS_H
#define CONFORMANCE_CONSTANTS_H

#include <ferry/kernel.h>

typedef struct {
    int32_t first, stride;
} progression;

/* y[i] is scale * (first + i * stride) + far % 1000. A declaration may leave the marks out. */
FERRY_DECLARE_KERNEL(scale_progression, (double, scale), (FERRY_CONSTANT_ARG(progression), terms),
                     (int64_t, far), (FERRY_OUT(double), y));

/* Reverses each record of `width`, and adds `shift`. The width sizes an array. */
FERRY_DECLARE_KERNEL(reverse_records, (int, width), (int, shift), (FERRY_INOUT(int32_t), y));

/* The sum of x[i + r * rows + c * columns], for r below `rows` and c below `columns`. */
FERRY_DECLARE_KERNEL(sum_windows, (int, rows), (FERRY_IN(int32_t), x), (int, columns),
                     (FERRY_RESULT(int32_t), total));

/* y[i] counts the multiples of `bins` in x[i] to x[i + 7]. The body needs a constant expression. */
FERRY_DECLARE_KERNEL(count_multiples, (int, bins), (FERRY_IN(int32_t), x), (FERRY_OUT(int32_t), y));

#endif
