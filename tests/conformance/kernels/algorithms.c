#include "algorithms.h"

/* A tile has two sums: its own at TILE_SUMMED, and that of all up to it at TILE_COMPLETE. */
FERRY_FUNCTION void publish(FERRY_GLOBAL int32_t *flags, FERRY_GLOBAL int64_t *sums,
                            ferry_index tile, int32_t state, int64_t sum)
{
    sums[2 * tile + state - TILE_SUMMED] = sum;
    ferry_fence();
    ferry_atomic_store(flags + tile, state);
}

FERRY_FUNCTION int64_t look_back(FERRY_GLOBAL int32_t *flags, FERRY_GLOBAL int64_t *sums,
                                 ferry_index tile)
{
    int64_t before = 0;
    for (int32_t state = TILE_SUMMED; state == TILE_SUMMED && tile-- > 0;) {
        do
            state = ferry_atomic_load(flags + tile);
        while (state == TILE_PENDING);
        ferry_fence();
        before += ferry_atomic_load(sums + 2 * tile + state - TILE_SUMMED);
    }
    return before;
}

FERRY_KERNEL(scan_in_one_pass, (ferry_index, n), (ferry_index, tile_length), (FERRY_IN(int64_t), x),
             (FERRY_OUT(int64_t), out), (FERRY_INOUT(int32_t), next_ticket),
             (FERRY_INOUT(int32_t), flags), (FERRY_INOUT(int64_t), sums))
{
    FERRY_TEAMS(team) {
        ferry_index tile = 0;
        FERRY_TEAM_BROADCAST(ferry_index, tile)
            tile = ferry_atomic_add(next_ticket, 1);
        ferry_index lo = tile * tile_length, hi = lo + tile_length < n ? lo + tile_length : n;
        int64_t own = 0, running = 0;
        FERRY_TEAM_REDUCE(j, lo, hi, FERRY_SUM(int64_t, own))
            own += x[j];
        FERRY_TEAM_BROADCAST(int64_t, running) {
            publish(flags, sums, tile, TILE_SUMMED, own);
            running = look_back(flags, sums, tile);
            publish(flags, sums, tile, TILE_COMPLETE, running + own);
        }
        FERRY_TEAM_SCAN(j, lo, hi, FERRY_SUM(int64_t, running), prefix, x[j])
            out[j] = prefix;
    }
}
