/* C as existing programs have it. This is the one kernel file that is outside OpenCL's tier. */
#include "plain_pointers.h"

FERRY_FUNCTION double sum_of(const double *values, size_t count)
{
    double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += values[k];
    return sum;
}

FERRY_KERNEL(move_particles, (particles, all), (size_t, width), (bool, twice),
             (FERRY_IN(double), forces))
{
    FERRY_FOR(i) {
        double *position = all.position + (size_t)i * all.stride;
        double step = all.mass[i] * sum_of(forces + i, width) * (twice ? 2 : 1);
        *position += all.reversed ? -step : step;
    }
}

FERRY_KERNEL(sum_rows_by_address, (size_t, width), (FERRY_IN(particles), rows),
             (FERRY_OUT(double), sums))
{
    FERRY_SCRATCH(double, staged, 16);
    FERRY_TEAMS(row) {
        FERRY_TEAM_FOR(j, 0, (ferry_index)width)
            staged[j] = rows[row].mass[j];
        FERRY_SINGLE sums[row] = sum_of(staged, width);
    }
}

FERRY_KERNEL(read_after_moving, (particles, all), (FERRY_IN(double), x))
{
    FERRY_FOR(i) {
        all.position[i] = x[i] + 1;
        all.position[i] += x[i];
    }
}
