#include "sparse/auto/reordering_kernels.h"

/* One lane goes through a row, so a long one counts only in part. */
enum { MOST_NEIGHBOURS = 32, CLUSTER_MASK = (1 << CLUSTER_BITS) - 1 };

FERRY_KERNEL(ferry_spmv_plant_seeds, (uint32_t, cluster_rows), (FERRY_OUT(int32_t), marks))
{
    FERRY_FOR(row) {
        const uint32_t cluster = (uint32_t)row / cluster_rows;
        const bool is_seed =
            (cluster * 2654435761U >> 16) % cluster_rows == (uint32_t)row % cluster_rows;
        marks[row] = is_seed ? (int32_t)cluster : UNREACHED;
    }
}

FERRY_KERNEL(ferry_spmv_grow_clusters, (int32_t, round), POSITIONS_IN(offsets),
             (FERRY_IN(int32_t), columns), (FERRY_INOUT(int32_t), marks))
{
    FERRY_FOR(row) {
        const int32_t own = ferry_atomic_load(marks + row);
        if (own >> CLUSTER_BITS != round)
            continue;
        const int32_t next = own + (1 << CLUSTER_BITS);
        const ferry_index start = POSITION(offsets, row);
        const ferry_index end = lesser(POSITION(offsets, row + 1), start + MOST_NEIGHBOURS);
        /* All loads come first, so that they overlap. */
        uint32_t claims = 0;
        for (ferry_index k = start; k < end; k++)
            claims |= (uint32_t)(ferry_atomic_load(marks + columns[k]) > next) << (k - start);
        for (ferry_index k = start; claims; k++, claims >>= 1) {
            if (claims & 1)
                ferry_atomic_min(marks + columns[k], next);
        }
    }
}

FERRY_KERNEL(ferry_spmv_judge_clusters, (ferry_index, spacing), POSITIONS_IN(offsets),
             (FERRY_IN(int32_t), columns), (FERRY_IN(int32_t), marks),
             (FERRY_RESULT(int64_t), entries), (FERRY_RESULT(int64_t), inside))
{
    FERRY_REDUCE(drawn, FERRY_SUM(int64_t, entries), FERRY_SUM(int64_t, inside)) {
        const ferry_index row = drawn * spacing, start = POSITION(offsets, row);
        const ferry_index length = lesser(POSITION(offsets, row + 1) - start, MOST_NEIGHBOURS);
        entries += length;
        for (ferry_index k = 0; k < length && marks[row] != UNREACHED; k++)
            inside += ((marks[row] ^ marks[columns[start + k]]) & CLUSTER_MASK) == 0;
    }
}

FERRY_KERNEL(ferry_spmv_follow_order, (FERRY_IN(int32_t), order), POSITIONS_IN(offsets),
             (FERRY_OUT(int32_t), places), POSITIONS_OUT(starts), POSITIONS_OUT(ends))
{
    FERRY_FOR(place) {
        const ferry_index row = order[place];
        places[row] = (int32_t)place;
        SET_POSITION(starts, place, POSITION(offsets, row));
        SET_POSITION(ends, place, POSITION(offsets, row + 1));
    }
}

FERRY_KERNEL(ferry_spmv_renumber_columns, (FERRY_IN(int32_t), places), (FERRY_IN(int32_t), columns),
             (FERRY_OUT(int32_t), renumbered))
{
    FERRY_FOR(k)
        renumbered[k] = places[columns[k]];
}
