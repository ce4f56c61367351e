#include "reductions.h"

FERRY_KERNEL(reduce_structs, (FERRY_IN(int64_t), x), (FERRY_RESULT(peak), top),
             (FERRY_RESULT(histogram), counts))
{
    FERRY_REDUCE(i, FERRY_CUSTOM(peak, top, higher_peak, no_peak()),
                 FERRY_CUSTOM(histogram, counts, add_histograms, empty_histogram())) {
        top = higher_peak(top, peak_at(x[i], i));
        counts.bins[-x[i] % BINS] += 1;
    }
}

FERRY_KERNEL(reduce_box, (FERRY_RESULT(int8_t), lowest), (FERRY_RESULT(double), sum),
             (FERRY_RESULT(uint16_t), highest))
{
    /* The reducers need not come in the order of the parameters. */
    FERRY_REDUCE((i, j, k), FERRY_SUM(double, sum), FERRY_MAX(uint16_t, highest),
                 FERRY_MIN(int8_t, lowest)) {
        if ((i + j + k) % 3 == 0)
            continue;
        sum += (double)(i * 10000 + j * 100 + k);
        highest = 40000 + i * j > highest ? (uint16_t)(40000 + i * j) : highest;
        lowest = i + j < lowest ? (int8_t)(i + j) : lowest;
    }
}

FERRY_KERNEL(subtract_total, (FERRY_IN(double), total), (FERRY_INOUT(double), x))
{
    FERRY_FOR(i)
        x[i] -= *total;
}

FERRY_KERNEL(reduce_rows, (ferry_index, n), (FERRY_IN(int64_t), x), (FERRY_RESULT(int64_t), sum),
             (FERRY_RESULT(int32_t), rows_counted), (FERRY_RESULT(peak), heaviest))
{
    FERRY_TEAMS_REDUCE(row, FERRY_SUM(int64_t, sum), FERRY_SUM(int32_t, rows_counted),
                       FERRY_CUSTOM(peak, heaviest, higher_peak, no_peak())) {
        if (row % 5 == 1)
            continue;
        int64_t weight = 0;
        FERRY_TEAM_REDUCE(j, 0, n, FERRY_SUM(int64_t, sum), FERRY_SUM(int64_t, weight)) {
            sum += x[row * n + j];
            weight += j * x[row * n + j];
        }
        rows_counted += 1;
        heaviest = higher_peak(heaviest, peak_at(weight, row));
    }
}

FERRY_KERNEL(sum_real_rows, (ferry_index, n), (FERRY_IN(double), x), (FERRY_RESULT(double), sum))
{
    FERRY_TEAMS_REDUCE(row, FERRY_SUM(double, sum)) {
        FERRY_TEAM_REDUCE(j, 0, n, FERRY_SUM(double, sum))
            sum += x[row * n + j];
    }
}

#define T_IS_INTEGER 1

#define T int32_t
#define TYPED(name) name##_i32
#include "reductions_typed.h"

#define T uint32_t
#define TYPED(name) name##_u32
#include "reductions_typed.h"

#define T int64_t
#define TYPED(name) name##_i64
#include "reductions_typed.h"

#define T uint64_t
#define TYPED(name) name##_u64
#include "reductions_typed.h"

#undef T_IS_INTEGER
#define T_IS_INTEGER 0

#define T float
#define TYPED(name) name##_f32
#include "reductions_typed.h"

#define T double
#define TYPED(name) name##_f64
#include "reductions_typed.h"
