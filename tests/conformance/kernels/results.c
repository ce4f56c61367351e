#include "results.h"

FERRY_KERNEL(find_extremes, (FERRY_IN(double), x), (FERRY_IN(int32_t), k),
             (FERRY_RESULT(located_real), lowest), (FERRY_RESULT(located_int), highest),
             (FERRY_RESULT(int64_t), sum))
{
    FERRY_REDUCE(i, FERRY_MIN_LOC(located_real, lowest), FERRY_MAX_LOC(located_int, highest),
                 FERRY_SUM(int64_t, sum)) {
        FERRY_KEEP_MIN(lowest, x[i], i);
        FERRY_KEEP_MAX(highest, k[i], i);
        sum += k[i];
    }
}

FERRY_KERNEL(find_in_rows, (ferry_index, n), (FERRY_IN(int32_t), k), (FERRY_OUT(int64_t), places))
{
    FERRY_TEAMS(row) {
        located_int lowest = {INT32_MAX, FERRY_NOWHERE};
        FERRY_TEAM_REDUCE(j, 0, n, FERRY_MIN_LOC(located_int, lowest))
            FERRY_KEEP_MIN(lowest, k[row * n + j], j);
        FERRY_SINGLE places[row] = lowest.index;
    }
}

FERRY_KERNEL(tabulate, (FERRY_IN(int32_t), k), (FERRY_IN(double), x),
             (FERRY_ARRAY_RESULT(double), sums), (FERRY_RESULT(int64_t), count),
             (FERRY_ARRAY_RESULT(peak), peaks))
{
    FERRY_REDUCE(i, FERRY_ARRAY(FERRY_CUSTOM(peak, peaks, higher_peak, no_peak())),
                 FERRY_SUM(int64_t, count), FERRY_ARRAY(FERRY_SUM(double, sums))) {
        if (sums_length > 0)
            sums[k[i] % sums_length] += x[i];
        peaks[i % peaks_length] = higher_peak(peaks[i % peaks_length], peak_at(k[i], i));
        count++;
    }
}

FERRY_KERNEL(tabulate_rows, (ferry_index, n), (FERRY_IN(int32_t), k), (float, weight),
             (FERRY_ARRAY_RESULT(float), sums), (FERRY_RESULT(int64_t), rows),
             (FERRY_ARRAY_RESULT(int32_t), tops))
{
    FERRY_TEAMS_REDUCE(row, FERRY_ARRAY(FERRY_SUM(float, sums)), FERRY_SUM(int64_t, rows),
                       FERRY_ARRAY(FERRY_MAX(int32_t, tops))) {
        int32_t total = 0;
        FERRY_TEAM_REDUCE(j, 0, n, FERRY_SUM(int32_t, total)) {
            sums[k[row * n + j] % sums_length] += weight;
            total += k[row * n + j];
        }
        FERRY_SINGLE tops[row % tops_length] =
            total > tops[row % tops_length] ? total : tops[row % tops_length];
        rows++;
    }
}
