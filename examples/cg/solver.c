#include "solver.h"

#include "kernels.h"

#include <string.h>

/* Every pointer here is to device memory. */
typedef struct {
    matrix a;
    double *b, *x, *r, *p, *q, *p_dot_q;
} workspace;

static ferry_status upload(ferry_queue *queue, void *pointer_address, const void *from,
                           ferry_index count, size_t element_bytes)
{
    void *to;
    FERRY_TRY(ferry_allocate(queue, &to, count, element_bytes));
    memcpy(pointer_address, &to, sizeof to);
    return ferry_copy(queue, to, from, (size_t)count * element_bytes);
}

static ferry_status prepare(ferry_queue *queue, const matrix *a, const double *b, workspace *w)
{
    ferry_index rows = a->rows, entries = a->offsets[rows];
    w->a.rows = rows;
    FERRY_TRY(upload(queue, &w->a.offsets, a->offsets, rows + 1, sizeof *a->offsets));
    FERRY_TRY(upload(queue, &w->a.columns, a->columns, entries, sizeof *a->columns));
    FERRY_TRY(upload(queue, &w->a.values, a->values, entries, sizeof *a->values));
    FERRY_TRY(upload(queue, &w->b, b, rows, sizeof *b));
    FERRY_TRY(FERRY_NEW(queue, &w->x, rows));
    FERRY_TRY(FERRY_NEW(queue, &w->r, rows));
    FERRY_TRY(FERRY_NEW(queue, &w->p, rows));
    FERRY_TRY(FERRY_NEW(queue, &w->q, rows));
    return FERRY_NEW(queue, &w->p_dot_q, 1);
}

static void release(ferry_queue *queue, const workspace *w)
{
    void *all[] = {w->a.offsets, w->a.columns, w->a.values, w->b,      w->x,
                   w->r,         w->p,         w->q,        w->p_dot_q};
    for (size_t k = 0; k < sizeof all / sizeof *all; k++)
        ferry_free(queue, all[k]);
}

static ferry_status iterate(ferry_queue *queue, const workspace *w, double tolerance,
                            ferry_index *iterations)
{
    ferry_shape rows = ferry_range(w->a.rows);
    double r_dot_r;
    FERRY_TRY(start(queue, rows, w->b, w->x, w->r, w->p, &r_dot_r));

    double goal = tolerance * tolerance * r_dot_r;
    for (*iterations = 0; r_dot_r > goal && *iterations < 2 * w->a.rows; ++*iterations) {
        double old_r_dot_r = r_dot_r;
        /* p_dot_q stays on the device, so the host waits only once, for r_dot_r. */
        FERRY_TRY(
            multiply(queue, rows, w->a.offsets, w->a.columns, w->a.values, w->p, w->q, w->p_dot_q));
        FERRY_TRY(descend(queue, rows, old_r_dot_r, w->p_dot_q, w->p, w->q, w->x, w->r, &r_dot_r));
        FERRY_TRY(turn(queue, rows, r_dot_r / old_r_dot_r, w->r, w->p));
    }
    return FERRY_OK;
}

ferry_status solve(ferry_queue *queue, const matrix *a, const double *b, double tolerance,
                   double *x, ferry_index *iterations)
{
    workspace w = {0};
    ferry_status status = prepare(queue, a, b, &w);
    if (status == FERRY_OK)
        status = iterate(queue, &w, tolerance, iterations);
    if (status == FERRY_OK)
        status = ferry_copy(queue, x, w.x, (size_t)a->rows * sizeof *x);
    release(queue, &w);
    return status;
}
