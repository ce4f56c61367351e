#include "parameters.h"

FERRY_KERNEL(take_nothing)
{
    FERRY_FOR(i)
        (void)i;
}

#define ECHO(T, k) out[i * NUMBER_COUNT + k] = (double)number##k;

FERRY_KERNEL(echo_numbers, EACH_NUMBER(NUMBER_PARAMETER)(FERRY_OUT(double), out))
{
    FERRY_FOR(i) {
        EACH_NUMBER(ECHO)
    }
}

FERRY_FUNCTION double weigh(settings how, ferry_index i)
{
    return how.bias + how.scale * how.steps[i % 3] + how.inner.weight + (double)how.inner.offset +
           (int)how.way;
}

FERRY_KERNEL(apply_settings, (colour, tint), (settings, how), (direction, way),
             (FERRY_IN(settings), each), (FERRY_OUT(double), out))
{
    int shade = way == FORWARD ? tint.red + 2 * tint.green : way == BACKWARD ? tint.blue : -1;
    FERRY_FOR(i)
        out[i] = shade + weigh(how, i) + 2 * weigh(each[i], i);
}

FERRY_KERNEL(read_around, (ferry_index, n), (FERRY_IN(uint8_t), optional),
             (FERRY_IN(uint8_t), middle), (FERRY_IN(uint8_t), end), (FERRY_OUT(int32_t), out),
             (FERRY_OUT(int32_t), optional_out))
{
    FERRY_FOR(i) {
        out[i] = (optional ? optional[i] : -1) + 256 * middle[i - n / 2] + 65536 * end[i - n];
        if (optional_out != NULL)
            optional_out[i] = (int32_t)i;
    }
}

FERRY_KERNEL(write_through_both, (FERRY_OUT(int32_t), first), (FERRY_INOUT(int32_t), second))
{
    FERRY_FOR(i) {
        int32_t before = second[i];
        first[i] = before + 1;
        second[i] *= 3;
    }
}

FERRY_SIZED_KERNEL(number_fixed_lanes, FIXED_TEAM_SIZE, (FERRY_OUT(int64_t), out))
{
    FERRY_TEAMS(team) {
        FERRY_LANES(lane)
            out[team * FIXED_TEAM_SIZE + lane] = 1000 * ferry_team_size() + lane;
    }
}

#define T float
#define TYPED(name) name##_f32
#include "parameters_typed.h"

#define T unsigned long
#define TYPED(name) name##_unsigned
#include "parameters_typed.h"

#define T level
#define TYPED(name) name##_level
#include "parameters_typed.h"
