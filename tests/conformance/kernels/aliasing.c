#include "aliasing.h"

FERRY_KERNEL(update_pairs, (FERRY_INOUT(double), a), (FERRY_INOUT(double), b))
{
    FERRY_FOR(i) {
        a[2 * i] += 1;
        b[2 * i] *= 2;
        a[2 * i + 1] += 3;
        b[2 * i + 1] *= 4;
    }
}

FERRY_KERNEL(update_and_count_pairs, (FERRY_INOUT(double), a), (FERRY_INOUT(double), b),
             (FERRY_RESULT(double), count))
{
    FERRY_REDUCE(i, FERRY_SUM(double, count)) {
        a[2 * i] += 1;
        b[2 * i] *= 2;
        a[2 * i + 1] += 3;
        b[2 * i + 1] *= 4;
        count += 1;
    }
}

FERRY_KERNEL(update_along_axis, (int, axis), (FERRY_INOUT(double), pairs))
{
    FERRY_FOR(i) {
        pairs[2 * i] += 1;
        pairs[2 * i + axis] *= 2;
        pairs[2 * i + 1] += 3;
        pairs[2 * i + 1 - axis] *= 4;
    }
}

FERRY_KERNEL(copy_along_axis, (int, axis), (FERRY_INOUT(double), pairs))
{
    FERRY_FOR(i) {
        pairs[2 * i] += 1;
        pairs[2 * i + 1] = pairs[2 * i + axis] + 5;
    }
}

FERRY_KERNEL(pick_multiple, (int, axis), (FERRY_IN(double), x), (FERRY_OUT(double), y))
{
    FERRY_FOR(i) {
        double multiples[3] = {x[i], 2 * x[i], 3 * x[i]};
        y[i] = multiples[axis];
    }
}

FERRY_KERNEL(pick_multiple_in_a_team, (int, axis), (ferry_index, n), (FERRY_IN(double), x),
             (FERRY_OUT(double), y))
{
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(i, 0, n) {
            double multiples[3] = {x[i], 2 * x[i], 3 * x[i]};
            y[i] = multiples[axis];
        }
    }
}

FERRY_KERNEL(read_after_store, (FERRY_IN(double), x), (FERRY_OUT(double), y))
{
    FERRY_FOR(i) {
        y[i] = x[i] + 1;
        y[i] += x[i];
    }
}

FERRY_KERNEL(read_after_store_to_view, (FERRY_IN(double), x), (FERRY_VIEW_ARG(line), y))
{
    FERRY_FOR(i) {
        FERRY_AT(y, i) = x[i] + 1;
        FERRY_AT(y, i) += x[i];
    }
}

FERRY_KERNEL(read_after_barrier, (ferry_index, n), (FERRY_IN(double), x), (FERRY_OUT(double), y),
             (FERRY_OUT(double), reversed))
{
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(i, 0, n)
            y[i] = x[i] + 1;
        FERRY_TEAM_FOR(i, 0, n)
            reversed[i] = x[n - 1 - i];
    }
}

FERRY_KERNEL(choose_input_or_output, (int, axis), (FERRY_IN(double), x), (FERRY_INOUT(double), y),
             (FERRY_INOUT(double), z))
{
    FERRY_FOR(i) {
        y[2 * i + axis] = z[i] + 1;
        z[i] = x[2 * i] > 0 ? y[2 * i] : x[2 * i + 1];
    }
}

FERRY_KERNEL(count_and_double, (ferry_index, n), (FERRY_IN(int32_t), keys),
             (FERRY_INOUT(double), x), (FERRY_ARRAY_RESULT(int64_t), counts))
{
    FERRY_REDUCE(i, FERRY_ARRAY(FERRY_SUM(int64_t, counts))) {
        counts[keys[i]] += 1;
        x[n + i] = 2 * x[i];
    }
}
