/* y = alpha times the sum of each column of a matrix, or of its squares, + beta y. With beta = 0,
 * y is not read. */
#ifndef POLYBENCH_COLUMN_SUMS_H
#define POLYBENCH_COLUMN_SUMS_H

#include "workloads/indices.h"
#include "workloads/polybench/typed.h"

#define COLUMN_SUMS_PARAMETERS                                                                   \
    (ferry_index, rows), (ferry_index, cols), (int, width), (int, takes_squares), (real, alpha), \
        (FERRY_IN(real), a), (real, beta), (FERRY_INOUT(real), y)
FERRY_DECLARE_KERNEL(TYPED(column_sums), COLUMN_SUMS_PARAMETERS);

#if FERRY_HOST_CODE
typedef enum { OF_ELEMENTS, OF_SQUARES } summed_terms;

static ferry_status sum_columns(ferry_queue *queue, summed_terms terms, ferry_index rows,
                                ferry_index cols, real alpha, const real *a, real beta, real *y)
{
    const ferry_device *device = ferry_queue_device(queue);
    int lanes = (int)lesser(rows > 64 ? 1024 : 256, device->max_team_size);
    int width = device->device_class == FERRY_CPU || rows < 8 ? (int)lesser(lanes, 256) : 32;
    if (device->device_class == FERRY_CPU)
        lanes = width;
    return TYPED(column_sums)(
        queue, ferry_with_scratch(ferry_teams(divide_up(cols, width), lanes), bytes_of(lanes + 3)),
        rows, cols, width, terms == OF_SQUARES, alpha, a, beta, y);
}
#endif

#endif
