/* Makes the rows of a matrix orthonormal, by recursion: the second half loses its projections on
 * the first in two matrix products. Within a panel of rows it is modified Gram-Schmidt. */
#ifndef POLYBENCH_BLOCK_GRAM_SCHMIDT_H
#define POLYBENCH_BLOCK_GRAM_SCHMIDT_H

#include "workloads/indices.h"
#include "workloads/polybench/blocks/real_gemm.h"

/* In two halves, so that a CPU has two additions in flight. */
FERRY_FUNCTION real team_dot(FERRY_CONTEXT, ferry_index length, FERRY_GLOBAL const real *x,
                             FERRY_GLOBAL const real *y)
{
    ferry_index half = length / 2;
    real front = 0, back = length % 2 ? x[length - 1] * y[length - 1] : 0;
    FERRY_TEAM_REDUCE(i, 0, half, FERRY_SUM(real, front), FERRY_SUM(real, back)) {
        front += x[i] * y[i];
        back += x[half + i] * y[half + i];
    }
    return front + back;
}

/* Each team has `share` of the rows from `ready` on. They lose their projections on the finished
 * rows from `first_pivot`, and the first team goes on to finish its own. */
FERRY_KERNEL(TYPED(orthonormalise_rows), (ferry_index, n), (ferry_index, length),
             (ferry_index, first_pivot), (ferry_index, ready), (ferry_index, share),
             (FERRY_INOUT(real), rows), (FERRY_OUT(real), r))
{
    FERRY_TEAMS(team) {
        for (ferry_index j = ready + team * share; j < ready + (team + 1) * share; j++) {
            FERRY_GLOBAL real *row = rows + j * length;
            for (ferry_index k = first_pivot; k < (team == 0 ? j : ready); k++) {
                real projection = team_dot(ferry_context, length, rows + k * length, row);
                FERRY_TEAM_FOR(i, 0, length)
                    row[i] -= projection * rows[k * length + i];
                FERRY_SINGLE r[k * n + j] = projection;
            }
            if (team > 0)
                continue;
            real norm = (real)sqrt((double)team_dot(ferry_context, length, row, row));
            real reciprocal = 1 / norm;
            FERRY_TEAM_FOR(i, 0, length)
                row[i] *= reciprocal;
            FERRY_SINGLE r[j * n + j] = norm;
        }
    }
}

#if FERRY_HOST_CODE
FERRY_TUNABLE(orthogonal_panel, 4, 8, 16, 32, 64, 128, 256, 512);

typedef struct {
    ferry_queue *queue;
    ferry_index n, length, panel_rows;
    real *rows, *r;
} orthogonalisation;

/* A CPU gives the panel to one team. A GPU has a team for each row, and a launch for each pivot. */
static ferry_status orthonormalise_panel(const orthogonalisation *o, ferry_index first,
                                         ferry_index end)
{
    ferry_index share = ferry_queue_device(o->queue)->device_class == FERRY_CPU ? end - first : 1;
    for (ferry_index ready = first; ready < end; ready += share)
        FERRY_TRY(TYPED(orthonormalise_rows)(
            o->queue, ferry_teams((end - ready) / share, FERRY_AUTO), o->n, o->length,
            ready > first ? ready - share : first, ready, share, o->rows, o->r));
    return FERRY_OK;
}

static ferry_status orthonormalise_span(const orthogonalisation *o, ferry_index first,
                                        ferry_index end)
{
    if (end - first <= o->panel_rows)
        return orthonormalise_panel(o, first, end);
    ferry_index done = divide_up(end - first, 2 * o->panel_rows) * o->panel_rows;
    ferry_index middle = first + done, length = o->length;
    real *finished = o->rows + first * length, *rest = o->rows + middle * length;
    real *projections = o->r + first * o->n + middle;
    FERRY_TRY(orthonormalise_span(o, first, middle));
    FERRY_TRY(real_gemm(o->queue, FERRY_NO_TRANSPOSE, FERRY_TRANSPOSE, done, end - middle, length,
                        1, finished, length, rest, length, 0, projections, o->n));
    FERRY_TRY(real_gemm(o->queue, FERRY_TRANSPOSE, FERRY_NO_TRANSPOSE, end - middle, length, done,
                        -1, projections, o->n, finished, length, 1, rest, length));
    return orthonormalise_span(o, middle, end);
}

/* `rows` is n x length. The upper triangle of `r`, n x n, gets the norms and the projections. */
static ferry_status orthonormalise(ferry_queue *queue, ferry_index n, ferry_index length,
                                   real *rows, real *r)
{
    bool is_gpu = ferry_queue_device(queue)->device_class == FERRY_GPU;
    int panel_rows =
        ferry_tuned(queue, TUNED_AS("gramschmidt"), &orthogonal_panel, n, is_gpu ? 256 : 16);
    orthogonalisation o = {queue, n, length, panel_rows, rows, r};
    return orthonormalise_span(&o, 0, n);
}
#endif

#endif
