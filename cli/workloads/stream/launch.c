#include "kernels.h"

static ferry_shape tiles(ferry_index n)
{
    return ferry_teams((n + STREAM_TILE - 1) / STREAM_TILE, FERRY_AUTO);
}

ferry_status stream_random(ferry_queue *queue, ferry_index n, double *a, uint64_t seed)
{
    return stream_random_tiles(queue, tiles(n), n, a, seed);
}

ferry_status stream_fill(ferry_queue *queue, ferry_index n, double *a, double s)
{
    return stream_fill_tiles(queue, tiles(n), n, a, s);
}

ferry_status stream_copy(ferry_queue *queue, ferry_index n, double *a, const double *b)
{
    return stream_copy_tiles(queue, tiles(n), n, a, b);
}

ferry_status stream_scale(ferry_queue *queue, ferry_index n, double *a, const double *b, double s)
{
    return stream_scale_tiles(queue, tiles(n), n, a, b, s);
}

ferry_status stream_add(ferry_queue *queue, ferry_index n, double *a, const double *b,
                        const double *c)
{
    return stream_add_tiles(queue, tiles(n), n, a, b, c);
}

ferry_status stream_triad(ferry_queue *queue, ferry_index n, double *a, const double *b,
                          const double *c, double s)
{
    return stream_triad_tiles(queue, tiles(n), n, a, b, c, s);
}

ferry_status stream_dot(ferry_queue *queue, ferry_index n, const double *a, const double *b,
                        double *result)
{
    return stream_dot_range(queue, ferry_range(n), a, b, result);
}

ferry_status stream_sum(ferry_queue *queue, ferry_index n, const double *a, double *result)
{
    return stream_sum_range(queue, ferry_range(n), a, result);
}
