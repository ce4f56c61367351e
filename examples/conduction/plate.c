#include "plate.h"

#include "kernels.h"

#include <ferry/graph.h>

static ferry_shape one_side(const plate *on)
{
    return ferry_bounds(1, on->width - 1);
}

static ferry_shape inner_cells(const plate *on)
{
    return ferry_bounds(1, on->width - 1, 1, on->width - 1);
}

static ferry_status new_zeros(ferry_queue *queue, double **array, ferry_index count)
{
    const double zero = 0;
    FERRY_TRY(FERRY_NEW(queue, array, count));
    return ferry_fill(queue, *array, count, &zero, sizeof zero);
}

ferry_status plate_create(ferry_queue *queue, ferry_index width, double rate,
                          const double *conductivity, const double *temperature, plate *made)
{
    /* A test makes a GPU wait for the host, and costs a CPU nothing. */
    bool is_host = ferry_queue_device(queue)->uses_host_memory;
    *made = (plate){.queue = queue, .width = width, .test_interval = is_host ? 2 : 16};

    double **fields[] = {&made->u, &made->north, &made->west, &made->r, &made->p, &made->q};
    for (size_t k = 0; k < sizeof fields / sizeof *fields; k++)
        FERRY_TRY(new_zeros(queue, fields[k], width * width));
    FERRY_TRY(new_zeros(queue, &made->r_dot_r[0], 1));
    FERRY_TRY(new_zeros(queue, &made->r_dot_r[1], 1));
    FERRY_TRY(new_zeros(queue, &made->p_dot_q, 1));

    /* u holds the conductivity until the faces are known. */
    FERRY_TRY(ferry_copy(queue, made->u, conductivity, field_bytes(width)));
    FERRY_TRY(reflect(queue, one_side(made), width, made->u));
    FERRY_TRY(set_faces(queue, ferry_bounds(1, width, 1, width), width, rate, made->u, made->north,
                        made->west));
    return ferry_copy(queue, made->u, temperature, field_bytes(width));
}

void plate_destroy(const plate *on)
{
    double *all[] = {on->u, on->north,      on->west,       on->r,      on->p,
                     on->q, on->r_dot_r[0], on->r_dot_r[1], on->p_dot_q};
    for (size_t k = 0; k < sizeof all / sizeof *all; k++)
        ferry_free(on->queue, all[k]);
}

/* The iterations between two tests. They begin and end with r_dot_r[0]. */
static ferry_status iterate(const plate *on)
{
    ferry_queue *queue = on->queue;
    ferry_shape all_cells = ferry_range(on->width * on->width);
    for (int k = 0; k < on->test_interval; k++) {
        double *old_r_dot_r = on->r_dot_r[k % 2], *r_dot_r = on->r_dot_r[1 - k % 2];
        FERRY_TRY(reflect(queue, one_side(on), on->width, on->p));
        FERRY_TRY(multiply(queue, inner_cells(on), on->width, on->north, on->west, on->p, on->q,
                           on->p_dot_q));
        FERRY_TRY(descend(queue, all_cells, old_r_dot_r, on->p_dot_q, on->p, on->q, on->u, on->r,
                          r_dot_r));
        FERRY_TRY(turn(queue, all_cells, old_r_dot_r, r_dot_r, on->r, on->p));
    }
    return FERRY_OK;
}

static ferry_status record_iterations(const plate *on, ferry_graph **graph)
{
    FERRY_TRY(ferry_graph_begin(on->queue));
    ferry_status recorded = iterate(on);
    ferry_status ended = ferry_graph_end(on->queue, graph);
    return recorded != FERRY_OK ? recorded : ended;
}

static ferry_status take_step(const plate *on, ferry_graph *some_iterations, long *iterations)
{
    ferry_queue *queue = on->queue;
    double r_dot_r;
    FERRY_TRY(reflect(queue, one_side(on), on->width, on->u));
    FERRY_TRY(start(queue, inner_cells(on), on->width, on->north, on->west, on->u, on->r, on->p,
                    on->r_dot_r[0]));
    FERRY_TRY(ferry_copy(queue, &r_dot_r, on->r_dot_r[0], sizeof r_dot_r));

    double goal = PLATE_TOLERANCE * PLATE_TOLERANCE * r_dot_r;
    for (ferry_index done = 0; !(r_dot_r <= goal); done += on->test_interval) {
        if (!isfinite(r_dot_r) || done > 10 * on->width * on->width)
            return ferry_fail(FERRY_ERROR_KERNEL, "a step does not converge");
        FERRY_TRY(ferry_graph_replay(some_iterations));
        FERRY_TRY(ferry_copy(queue, &r_dot_r, on->r_dot_r[0], sizeof r_dot_r));
        *iterations += on->test_interval;
    }
    return FERRY_OK;
}

ferry_status plate_advance(const plate *on, long steps, long *iterations)
{
    ferry_graph *some_iterations = NULL;
    ferry_status status = record_iterations(on, &some_iterations);
    for (long step = 0; step < steps && status == FERRY_OK; step++)
        status = take_step(on, some_iterations, iterations);
    ferry_graph_destroy(some_iterations);
    return status;
}
