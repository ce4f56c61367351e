#include "data_kernels.h"

#include "harness/random.h"

#define AS(T, array) ((FERRY_GLOBAL T *)(FERRY_GLOBAL void *)(array))
#define READ(T, array) ((FERRY_GLOBAL const T *)(FERRY_GLOBAL const void *)(array))

FERRY_KERNEL(make_random, (int, type), (uint64_t, seed), (uint32_t, limit),
             (FERRY_OUT(char), array))
{
    FERRY_FOR(i) {
        const uint32_t whole = (uint32_t)((random_word_at(seed, i) >> 32) * limit >> 32);
        if (type == OF_double)
            AS(double, array)[i] = random_real_at(seed, i);
        else if (type == OF_float)
            AS(float, array)[i] = (float)(0.999 * random_real_at(seed, i) + 0.0005);
        else if (type == OF_uint32_t)
            AS(uint32_t, array)[i] = whole;
        else
            AS(uint8_t, array)[i] = (uint8_t)whole;
    }
}

FERRY_FUNCTION double element_of(int type, FERRY_GLOBAL const char *array, ferry_index i)
{
    if (type == OF_double)
        return READ(double, array)[i];
    if (type == OF_float)
        return (double)READ(float, array)[i];
    return type == OF_uint32_t ? READ(uint32_t, array)[i] : READ(uint8_t, array)[i];
}

FERRY_KERNEL(count_differences, (int, type), (FERRY_IN(char), got), (FERRY_IN(char), expected),
             (FERRY_RESULT(int64_t), count))
{
    const double tolerance = type == OF_double ? 1e-10 : type == OF_float ? 1e-4 : 0;
    FERRY_REDUCE(i, FERRY_SUM(int64_t, count)) {
        const double right = element_of(type, expected, i);
        count += !(fabs(element_of(type, got, i) - right) <= tolerance * (1 + fabs(right)));
    }
}
