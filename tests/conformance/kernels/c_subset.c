#include "c_subset.h"

#if FERRY_HOST_CODE
#include <inttypes.h>
#include <stdio.h>

int digits_of(int64_t number)
{
    return snprintf(NULL, 0, "%" PRId64, number);
}
#endif

_Static_assert(sizeof(int64_t) == 8, "a static assertion may stand at file scope");

FERRY_FUNCTION void put_in_order(int64_t *restrict low, int64_t *restrict high)
{
    if (*low <= *high)
        return;
    int64_t was_low = *low;
    *low = *high;
    *high = was_low;
}

FERRY_FUNCTION void reduce_pair(FERRY_GLOBAL const int64_t *restrict pair,
                                FERRY_GLOBAL int64_t *restrict out)
{
    int64_t low = pair[0], high = pair[1];
    put_in_order(&low, &high);
    *out = 1000 * (high - low) + common_divisor(high, low);
}

FERRY_KERNEL(call_functions, (FERRY_IN(int64_t), x), (FERRY_OUT(int64_t), out))
{
    _Static_assert(CHAR_BIT == 8, "and in a kernel");
    FERRY_FOR(i)
        reduce_pair(x + i, out + i);
}

FERRY_FUNCTION int64_t team_sum(FERRY_CONTEXT, FERRY_LOCAL const int64_t *values, ferry_index n)
{
    int64_t sum = 0;
    FERRY_TEAM_REDUCE(j, 0, n, FERRY_SUM(int64_t, sum))
        sum += values[j];
    return sum;
}

FERRY_FUNCTION int64_t stage_and_sum(FERRY_CONTEXT, FERRY_GLOBAL const int64_t *row,
                                     FERRY_LOCAL int64_t *staged, ferry_index n)
{
    FERRY_TEAM_FOR(j, 0, n)
        staged[n - 1 - j] = row[j];
    return team_sum(ferry_context, staged, n) + ferry_team_size();
}

FERRY_FUNCTION void store_group_sum(FERRY_CONTEXT, FERRY_GLOBAL const int64_t *values,
                                    ferry_index n, FERRY_GLOBAL int64_t *out)
{
    int64_t sum = 0;
    FERRY_GROUP_REDUCE(k, 0, n, FERRY_SUM(int64_t, sum))
        sum += values[k];
    FERRY_GROUP_SINGLE *out = sum;
}

FERRY_KERNEL(call_team_functions, (ferry_index, n), (FERRY_IN(int64_t), x),
             (FERRY_OUT(int64_t), centred), (FERRY_OUT(int64_t), prefix_sums))
{
    FERRY_SCRATCH(int64_t, staged, n);
    FERRY_TEAMS(team) {
        int64_t sum = stage_and_sum(ferry_context, x + team * n, staged, n);
        FERRY_TEAM_FOR(j, 0, n)
            centred[team * n + j] = staged[j] - sum;
        FERRY_GROUPS(j, 0, n, 4)
            store_group_sum(ferry_context, x + team * n, j % 11, prefix_sums + team * n + j);
    }
}

FERRY_CONSTANT double gains[] = {0.5, -2, 8};
FERRY_CONSTANT int8_t signs[2][2] = {{1, -1}, {-3, 5}};
FERRY_CONSTANT stencil_point stencil[] = {{0, 4}, {2, -0.25}, {5, 3}};

FERRY_FUNCTION double gain_at(ferry_index i)
{
    return gains[i % (ferry_index)(sizeof gains / sizeof gains[0])];
}

FERRY_KERNEL(read_tables, (FERRY_IN(double), x), (FERRY_OUT(double), out))
{
    FERRY_FOR(i) {
        double sum = 0;
        FERRY_UNROLL
        for (int k = 0; k < 3; k++)
            sum += stencil[k].weight * x[i + stencil[k].offset];
        out[i] = sum * gain_at(i) + signs[i / 2 % 2][i % 2];
    }
}

#define CALL_DOUBLE(name, arguments) *out++ = (double)name arguments;
#define CALL_FLOAT(name, arguments) *out++ = (double)name##f arguments;

FERRY_FUNCTION void call_double_math(double x, double y,
                                     FERRY_GLOBAL double *out){EACH_MATH_CALL(CALL_DOUBLE)}

FERRY_FUNCTION void call_float_math(float x, float y,
                                    FERRY_GLOBAL double *out){EACH_MATH_CALL(CALL_FLOAT)}

FERRY_KERNEL(call_math, (FERRY_IN(double), pairs), (FERRY_OUT(double), doubles),
             (FERRY_OUT(double), floats))
{
    FERRY_FOR(i) {
        call_double_math(pairs[2 * i], pairs[2 * i + 1], doubles + i * MATH_CALLS);
        call_float_math((float)pairs[2 * i], (float)pairs[2 * i + 1], floats + i * MATH_CALLS);
    }
}

#define STATE_INTEGER(fact) *integer++ = (int64_t)(fact);
#define STATE_REAL(fact) *real++ = (double)(fact);

FERRY_KERNEL(state_facts, (double, one), (FERRY_OUT(int64_t), integers), (FERRY_OUT(double), reals))
{
    FERRY_FOR(i) {
        FERRY_GLOBAL int64_t *integer = integers + i * INTEGER_FACTS;
        FERRY_GLOBAL double *real = reals + i * REAL_FACTS;
        EACH_INTEGER_FACT(STATE_INTEGER)
        EACH_REAL_FACT(STATE_REAL)
    }
}

FERRY_KERNEL(add_long_longs, (long long, step), (FERRY_INOUT(unsigned long long), values),
             (FERRY_RESULT(long long), lowest))
{
    FERRY_REDUCE(i, FERRY_MIN(long long, lowest)) {
        values[i] += (unsigned long long)step;
        lowest = step + i < lowest ? step + i : lowest;
    }
}

#define COMBINE(type)                                                                     \
    FERRY_KERNEL(combine_##type, (FERRY_IN(ferry_##type), a), (ferry_##type, b),          \
                 (FERRY_OUT(ferry_##type), out))                                          \
    {                                                                                     \
        FERRY_FOR(i) {                                                                    \
            FERRY_GLOBAL ferry_##type *results = out + i * COMPLEX_RESULTS;               \
            results[ADDED] = ferry_##type##_add(a[i], b);                                 \
            results[SUBTRACTED] = ferry_##type##_sub(a[i], b);                            \
            results[MULTIPLIED] = ferry_##type##_mul(a[i], b);                            \
            results[DIVIDED] = ferry_##type##_div(b, a[i]);                               \
            results[SCALED] = ferry_##type##_scale(a[i], b.im);                           \
            results[CONJUGATED] = ferry_##type##_conj(a[i]);                              \
            results[NORM_AND_ABS] =                                                       \
                ferry_##type##_make(ferry_##type##_norm(a[i]), ferry_##type##_abs(a[i])); \
        }                                                                                 \
    }

COMBINE(c32)
COMBINE(c64)
