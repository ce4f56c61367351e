#include "ranges.h"

FERRY_FUNCTION void visit(box space, FERRY_GLOBAL int64_t *cells, ferry_index i, ferry_index j,
                          ferry_index k, ferry_index l, ferry_index m, ferry_index n)
{
    ferry_index indices[MOST_INDICES] = {i, j, k, l, m, n}, cell = 0;
    for (int axis = 0; axis < MOST_INDICES; axis++)
        cell = cell * space.extent[axis] + (indices[axis] - space.first[axis]);
    cells[cell] += 1 + i + 3 * j + 5 * k + 7 * l + 11 * m + 13 * n;
}

FERRY_KERNEL(visit_1d, (box, space), (FERRY_INOUT(int64_t), cells))
{
    FERRY_FOR(i)
        visit(space, cells, i, 0, 0, 0, 0, 0);
}

FERRY_KERNEL(visit_2d, (box, space), (FERRY_INOUT(int64_t), cells))
{
    FERRY_FOR(i, j)
        visit(space, cells, i, j, 0, 0, 0, 0);
}

FERRY_KERNEL(visit_3d, (box, space), (FERRY_INOUT(int64_t), cells))
{
    FERRY_FOR(i, j, k)
        visit(space, cells, i, j, k, 0, 0, 0);
}

FERRY_KERNEL(visit_4d, (box, space), (FERRY_INOUT(int64_t), cells))
{
    FERRY_FOR(i, j, k, l)
        visit(space, cells, i, j, k, l, 0, 0);
}

FERRY_KERNEL(visit_5d, (box, space), (FERRY_INOUT(int64_t), cells))
{
    FERRY_FOR(i, j, k, l, m)
        visit(space, cells, i, j, k, l, m, 0);
}

FERRY_KERNEL(visit_6d, (box, space), (FERRY_INOUT(int64_t), cells))
{
    FERRY_FOR(i, j, k, l, m, n)
        visit(space, cells, i, j, k, l, m, n);
}

FERRY_KERNEL(find_lowest_bits, (ferry_index, columns), (FERRY_IN(int32_t), x),
             (FERRY_OUT(int32_t), out))
{
    FERRY_FOR(row, column) {
        ferry_index at = row * columns + column;
        if (x[at] == 0)
            continue;
        int32_t bit = 1;
        for (;; bit *= 2)
            if (x[at] & bit)
                break;
        out[at] = bit;
    }
}

FERRY_KERNEL(count_iterations, (FERRY_RESULT(int64_t), count), (FERRY_RESULT(int64_t), last))
{
    FERRY_REDUCE(i, FERRY_SUM(int64_t, count), FERRY_MAX(int64_t, last)) {
        count += 1;
        last = i > last ? i : last;
    }
}
