/* Solves a triangular system a block of rows at a time: one launch streams those rows past the
 * unknowns found so far, and one team then solves the block's own triangle. */
#ifndef POLYBENCH_BLOCKED_SUBSTITUTION_H
#define POLYBENCH_BLOCKED_SUBSTITUTION_H

#include "workloads/indices.h"
#include "workloads/polybench/typed.h"

enum { ROWS_AT_ONCE = 4 };

/* x = b less the product of columns `first` to `end` and x, in rows `top` to `bottom`. */
FERRY_KERNEL(TYPED(subtract_known), (ferry_index, n), (ferry_index, top), (ferry_index, bottom),
             (ferry_index, first), (ferry_index, end), (FERRY_IN(real), a), (FERRY_IN(real), b),
             (FERRY_INOUT(real), x))
{
    FERRY_TEAMS(team) {
        ferry_index i = top + team * ROWS_AT_ONCE;
        FERRY_GLOBAL const real *row0 = a + i * n, *row1 = a + lesser(i + 1, bottom - 1) * n;
        FERRY_GLOBAL const real *row2 = a + lesser(i + 2, bottom - 1) * n;
        FERRY_GLOBAL const real *row3 = a + lesser(i + 3, bottom - 1) * n;
        real sum0 = 0, sum1 = 0, sum2 = 0, sum3 = 0;
        FERRY_TEAM_REDUCE(j, first, end, FERRY_SUM(real, sum0), FERRY_SUM(real, sum1),
                          FERRY_SUM(real, sum2), FERRY_SUM(real, sum3)) {
            sum0 += row0[j] * x[j];
            sum1 += row1[j] * x[j];
            sum2 += row2[j] * x[j];
            sum3 += row3[j] * x[j];
        }
        FERRY_TEAM_FOR(r, 0, lesser(ROWS_AT_ONCE, bottom - i))
            x[i + r] = b[i + r] - (r == 0 ? sum0 : r == 1 ? sum1 : r == 2 ? sum2 : sum3);
    }
}

/* `corner` and `x` point to the first pivot and unknown. A `way` of -1 goes up from there. */
FERRY_KERNEL(TYPED(solve_triangle), (ferry_index, n), (int, rows), (int, way),
             (int, has_unit_diagonal), (FERRY_IN(real), corner), (FERRY_INOUT(real), x))
{
    int pitch = rows | 1;
    FERRY_SCRATCH(real, columns, (rows + 2) * pitch);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_LOCAL real *rest = columns + rows * pitch, *reciprocals = rest + pitch;
        FERRY_TEAM_FOR_2D(i, 0, rows, k, 0, rows)
            FERRY_COPY_ASYNC(real, columns + k * pitch + i, corner + way * (i * n + k));
        FERRY_TEAM_FOR(i, 0, rows) {
            rest[i] = x[way * i];
            reciprocals[i] = has_unit_diagonal ? 1 : 1 / corner[way * (i * n + i)];
        }
        FERRY_AWAIT_COPIES();
        for (int k = 0; k < rows; k++) {
            real found = rest[k] * reciprocals[k];
            FERRY_TEAM_FOR(i, k + 1, rows)
                rest[i] -= columns[k * pitch + i] * found;
            FERRY_BARRIER();
        }
        FERRY_TEAM_FOR(i, 0, rows)
            x[way * i] = rest[i] * reciprocals[i];
    }
}

#if FERRY_HOST_CODE
FERRY_TUNABLE(substituted_rows, 8, 16, 32, 64, 128);
FERRY_TUNABLE(substitution_lanes, 1, 256, 512, 1024);

typedef enum { FORWARD, FORWARD_WITH_UNIT_DIAGONAL, BACKWARD } substitution;

static size_t triangle_bytes(ferry_index rows)
{
    return bytes_of((rows + 2) * (rows | 1));
}

/* Solves with A's lower triangle, or BACKWARD with its upper one. `name` is for the tuner. */
static ferry_status blocked_substitute(ferry_queue *queue, const char *name, substitution kind,
                                       ferry_index n, const real *a, const real *b, real *x)
{
    const ferry_device *device = ferry_queue_device(queue);
    bool is_gpu = device->device_class == FERRY_GPU, goes_up = kind == BACKWARD;
    int rows = is_gpu && triangle_bytes(128) <= device->max_scratch_bytes ? 128 : 32;
    rows = ferry_tuned(queue, name, &substituted_rows, n, rows);
    int lanes = ferry_tuned(queue, name, &substitution_lanes, n,
                            !is_gpu                        ? 1
                            : device->max_team_size < 1024 ? 256
                                                           : 1024);
    for (ferry_index known = 0; known < n; known += rows) {
        ferry_index count = lesser(rows, n - known), top = goes_up ? n - known - count : known;
        ferry_index first = goes_up ? n - known : 0, start = goes_up ? first - 1 : top;
        FERRY_TRY(TYPED(subtract_known)(queue, ferry_teams(divide_up(count, ROWS_AT_ONCE), lanes),
                                        n, top, top + count, first, first + known, a, b, x));
        FERRY_TRY(TYPED(solve_triangle)(
            queue, ferry_with_scratch(ferry_teams(1, FERRY_AUTO), triangle_bytes(count)), n,
            (int)count, goes_up ? -1 : 1, kind == FORWARD_WITH_UNIT_DIAGONAL, a + start * n + start,
            x + start));
    }
    return FERRY_OK;
}
#endif

#endif
