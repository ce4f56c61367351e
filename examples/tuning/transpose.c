#include <ferry/kernel.h>
#include <ferry/tune.h>

FERRY_KERNEL(direct, (ferry_index, n), (FERRY_IN(float), in), (FERRY_OUT(float), out))
{
    FERRY_FOR(i, j)
        out[i * n + j] = in[j * n + i];
}

/* One kernel for each side of a tile, so that its loops have constant bounds. */
FERRY_TUNABLE_KERNEL(tiled, (side, 16, 32, 64), (ferry_index, n), (FERRY_IN(float), in),
                     (FERRY_OUT(float), out))
{
    FERRY_SCRATCH(float, tile, (side + 1) * side);
    ferry_index across = (n + side - 1) / side;
    FERRY_TEAMS(team) {
        ferry_index top = team / across * side, left = team % across * side;
        FERRY_TEAM_FOR_2D(i, 0, side, j, 0, side)
            if (top + i < n && left + j < n)
                tile[i * (side + 1) + j] = in[(top + i) * n + left + j];
        FERRY_TEAM_FOR_2D(j, 0, side, i, 0, side)
            if (top + i < n && left + j < n)
                out[(left + j) * n + top + i] = tile[i * (side + 1) + j];
    }
}

#if FERRY_HOST_CODE
#include "transpose.h"

enum { DIRECT, TILED };
FERRY_TUNABLE(variant, DIRECT, TILED);
FERRY_TUNABLE(lanes, 64, 128, 256, 512);

ferry_status transpose(ferry_queue *queue, ferry_index n, const float *in, float *out)
{
    if (ferry_tuned(queue, "transpose", &variant, n, TILED) == DIRECT)
        return direct(queue, ferry_range(n, n), n, in, out);
    int side = ferry_tuned(queue, "transpose", &tiled_side, n, 32);
    int team_size = ferry_tuned(queue, "transpose", &lanes, n, 256);
    ferry_index across = (n + side - 1) / side;
    size_t bytes = (size_t)((side + 1) * side) * sizeof(float);
    ferry_shape shape = ferry_with_scratch(ferry_teams(across * across, team_size), bytes);
    return tiled(queue, shape, side, n, in, out);
}
#endif
