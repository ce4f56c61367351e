#include "constants.h"

FERRY_KERNEL(scale_progression, (FERRY_CONSTANT_ARG(double), scale),
             (FERRY_CONSTANT_ARG(progression), terms), (FERRY_CONSTANT_ARG(int64_t), far),
             (FERRY_OUT(double), y))
{
    FERRY_FOR(i)
        y[i] = scale * (double)(terms.first + i * terms.stride) + (double)(far % 1000);
}

FERRY_KERNEL(reverse_records, (FERRY_CONSTANT_ARG(int, 3, 8), width),
             (FERRY_CONSTANT_ARG(int), shift), (FERRY_INOUT(int32_t), y))
{
    FERRY_FOR(i) {
        int32_t record[width];
        for (int k = 0; k < width; k++)
            record[k] = y[i * width + k];
        for (int k = 0; k < width; k++)
            y[i * width + k] = record[width - 1 - k] + shift;
    }
}

FERRY_KERNEL(sum_windows, (FERRY_CONSTANT_ARG(int, 1, 2), rows), (FERRY_IN(int32_t), x),
             (FERRY_CONSTANT_ARG(int, 3, -1), columns), (FERRY_RESULT(int32_t), total))
{
    FERRY_REDUCE(i, FERRY_SUM(int32_t, total))
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < columns; c++)
                total += x[i + r * rows + c * columns];
}

/* clang-tidy reads the file without ferry-cc. */
#ifndef __clang_analyzer__
FERRY_KERNEL(count_multiples, (FERRY_CONSTANT_ARG(int, 6), bins), (FERRY_IN(int32_t), x),
             (FERRY_OUT(int32_t), y))
{
    _Static_assert(bins > 1, "there is a remainder");
    FERRY_FOR(i) {
        int32_t counts[bins] = {0};
        for (int k = 0; k < 8; k++)
            counts[x[i + k] % bins]++;
        y[i] = counts[0];
    }
}
#endif
