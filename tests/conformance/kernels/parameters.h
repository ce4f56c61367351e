#ifndef CONFORMANCE_PARAMETERS_H
#define CONFORMANCE_PARAMETERS_H

#include <ferry/kernel.h>

/* With the output these make the most that a kernel takes. Their order calls for padding. */
/* clang-format off */
#define EACH_NUMBER(X) \
    X(int8_t, 0) X(double, 1) X(uint8_t, 2) X(float, 3) X(int16_t, 4) X(int64_t, 5) \
    X(uint16_t, 6) X(uint64_t, 7) X(int32_t, 8) X(ferry_index, 9) X(uint32_t, 10) X(char, 11) \
    X(short, 12) X(int, 13) X(long, 14) X(unsigned, 15) X(unsigned char, 16) X(signed char, 17) \
    X(unsigned short, 18) X(unsigned long, 19) X(float, 20) X(double, 21) X(float, 22) \
    X(double, 23) X(float, 24) X(double, 25) X(int8_t, 26) X(double, 27) X(int16_t, 28) \
    X(float, 29) X(int8_t, 30)
/* clang-format on */
enum { NUMBER_COUNT = 31 };

#define NUMBER_PARAMETER(T, k) (T, number##k),

typedef enum { FORWARD = 3, BACKWARD = -70000 } direction;

typedef struct {
    int8_t bias;
    double scale;
    int16_t steps[3];
    struct {
        float weight;
        int64_t offset;
    } inner;
    direction way;
} settings;

typedef struct {
    uint8_t red, green, blue;
} colour;

typedef uint16_t level;

enum { FIXED_TEAM_SIZE = 96 };

FERRY_DECLARE_KERNEL(take_nothing);
FERRY_DECLARE_KERNEL(echo_numbers, EACH_NUMBER(NUMBER_PARAMETER)(FERRY_OUT(double), out));
FERRY_DECLARE_KERNEL(apply_settings, (colour, tint), (settings, how), (direction, way),
                     (FERRY_IN(settings), each), (FERRY_OUT(double), out));
FERRY_DECLARE_KERNEL(read_around, (ferry_index, n), (FERRY_IN(uint8_t), optional),
                     (FERRY_IN(uint8_t), middle), (FERRY_IN(uint8_t), end),
                     (FERRY_OUT(int32_t), out), (FERRY_OUT(int32_t), optional_out));
FERRY_DECLARE_KERNEL(write_through_both, (FERRY_OUT(int32_t), first),
                     (FERRY_INOUT(int32_t), second));
FERRY_DECLARE_KERNEL(number_fixed_lanes, (FERRY_OUT(int64_t), out));
FERRY_DECLARE_KERNEL(scale_f32, (float, factor), (FERRY_INOUT(float), x));
FERRY_DECLARE_KERNEL(scale_unsigned, (unsigned long, factor), (FERRY_INOUT(unsigned long), x));
FERRY_DECLARE_KERNEL(scale_level, (level, factor), (FERRY_INOUT(level), x));

#endif
