#include "views.h"

FERRY_FUNCTION int32_t at_crossing(strided_line along, face across, ferry_index i, ferry_index j,
                                   ferry_index k)
{
    return FERRY_AT(along, j) + FERRY_AT(across, i, k);
}

FERRY_KERNEL(combine_layouts, (FERRY_VIEW_ARG(column_cube), to), (FERRY_VIEW_ARG(fixed_cube), from),
             (FERRY_VIEW_ARG(strided_line), along), (FERRY_VIEW_ARG(face), across))
{
    FERRY_FOR(i, j, k)
        FERRY_AT(to, i, j, k) = FERRY_AT(from, i, j, k) + at_crossing(along, across, i, j, k);
}

FERRY_KERNEL(lower_ranks, (FERRY_VIEW_ARG(rank_6), six), (FERRY_VIEW_ARG(rank_5), five),
             (FERRY_VIEW_ARG(rank_4), four))
{
    FERRY_FOR(i, j, k, l, m) {
        int32_t sum = 0;
        for (ferry_index n = 0; n < six.extent[5]; n++)
            sum += FERRY_AT(six, i, j, k, l, m, n);
        FERRY_AT(five, i, j, k, l, m) = sum;
        if (m == 0)
            FERRY_AT(four, i, j, k, l) = FERRY_AT(six, i, j, k, l, 0, 0);
    }
}

FERRY_KERNEL(add_up_faces, (FERRY_VIEW_ARG(cube), all), (FERRY_OUT(int32_t), sums))
{
    FERRY_FOR(j) {
        table part;
        row_view flat;
        sums[j] = -1;
        if (ferry_subview(&part, all, ferry_whole(), ferry_only(j), ferry_span(1, all.extent[2])) ||
            ferry_view_wrap(&flat, sums + j, 1))
            continue;
        FERRY_AT(flat, 0) = 0;
        for (ferry_index n = 0; n < ferry_view_size(part); n++)
            FERRY_AT(flat, 0) += FERRY_AT_FLAT(part, n);
    }
}
