#include "shapes.h"

FERRY_KERNEL(add_bytes, (FERRY_IN(uint8_t), x), (FERRY_OUT(uint8_t), y))
{
    FERRY_FOR(i)
        y[i] = (uint8_t)(x[i] + i);
}

FERRY_KERNEL(add_in_place, (int, n), (FERRY_INOUT(int32_t), y))
{
    FERRY_FOR(i, j)
        y[i * n + j] += (int32_t)(1 + i + 3 * j);
}

FERRY_KERNEL(add_rows_around, (int, n), (FERRY_IN(int32_t), x), (FERRY_OUT(int32_t), y))
{
    FERRY_FOR(i, j)
        y[i * n + j] = x[(i - 1) * n + j] + 2 * x[(i + 1) * n + j] + x[i * n + j - 1];
}

FERRY_KERNEL(add_planes_around, (int, n), (FERRY_IN(int32_t), x), (FERRY_OUT(int32_t), y))
{
    FERRY_FOR(i, j, k)
        y[(i * n + j) * n + k] = x[((i - 1) * n + j) * n + k] + 2 * x[((i + 1) * n + j) * n + k];
}

FERRY_KERNEL(sum_columns, (int, rows), (int, n), (FERRY_IN(int32_t), x), (FERRY_OUT(int32_t), y))
{
    FERRY_FOR(j) {
        int32_t sum = 0;
        for (int i = 0; i < rows; i++)
            sum += x[i * n + j];
        y[j] = sum;
    }
}

FERRY_KERNEL(sum_rare_indices, (FERRY_INOUT(int64_t), total))
{
    FERRY_FOR(i)
        if ((i & 0xffffff) == 0xffffff)
            ferry_atomic_add(total, i);
}

FERRY_KERNEL(sum_cells, (int, n), (FERRY_IN(int32_t), x), (FERRY_RESULT(int64_t), total))
{
    FERRY_REDUCE((i, j), FERRY_SUM(int64_t, total))
        total += x[i * n + j] * (i + 1);
}

FERRY_KERNEL(count_teams_in_place, (FERRY_INOUT(int32_t), y))
{
    FERRY_TEAMS(team)
        FERRY_SINGLE y[team] += 1;
}

FERRY_SIZED_KERNEL(add_in_blocks_of_96, 96, (int, n), (FERRY_INOUT(int32_t), y))
{
    FERRY_FOR(i, j)
        y[i * n + j] += (int32_t)(1 + i + 3 * j);
}
