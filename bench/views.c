/* What indexing through a view costs. */
#include "parts.h"
#include "view_kernels.h"

#include "harness/random.h"
#include "harness/target.h"
#include "workloads/stream/kernels.h"

enum { SEED = 5 };

typedef struct {
    ferry_queue *queue;
    ferry_index n;
    field u, next;
} cube;

static ferry_shape interior(ferry_index n)
{
    return ferry_bounds(1, n - 1, 1, n - 1, 1, n - 1);
}

static ferry_status through_views(void *state)
{
    const cube *c = state;
    return stencil_of_views(c->queue, interior(c->n), c->next, c->u);
}

static ferry_status through_pointers(void *state)
{
    const cube *c = state;
    return stencil_of_pointers(c->queue, interior(c->n), c->n, c->n, c->next.data, c->u.data);
}

static ferry_status poison(void *state)
{
    const cube *c = state;
    return ferry_view_fill(c->queue, c->next, NAN);
}

static ferry_status check_piece(void *state, ferry_index first, ferry_index count,
                                const void *elements)
{
    const ferry_index n = ((const cube *)state)->n, steps[] = {1, n, n * n};
    for (ferry_index at = first; at < first + count; at++) {
        double expected = 0.25 * random_real_at(SEED, at);
        bool inside = true;
        for (int d = 0; d < 3; d++) {
            uint32_t place = (uint32_t)at / (uint32_t)steps[d] % (uint32_t)n;
            inside = inside && place > 0 && place < n - 1;
            expected +=
                0.125 * (random_real_at(SEED, at - steps[d]) + random_real_at(SEED, at + steps[d]));
        }
        if (inside)
            FERRY_TRY(
                require_close("a point", ((const double *)elements)[at - first], expected, 1e-14));
    }
    return FERRY_OK;
}

static ferry_status check(void *state)
{
    const cube *c = state;
    return inspect_array(c->queue, c->next.data, ferry_view_size(c->next), sizeof(double),
                         check_piece, state);
}

static ferry_status compare_stencils(cube *c, const char *name)
{
    FERRY_TRY(ferry_view_new(c->queue, &c->u, c->n, c->n, c->n));
    FERRY_TRY(ferry_view_new(c->queue, &c->next, c->n, c->n, c->n));
    FERRY_TRY(stream_random(c->queue, ferry_view_size(c->u), c->u.data, SEED));
    return compare(&(comparison){.name = name,
                                 .queue = c->queue,
                                 .state = c,
                                 .poison = poison,
                                 .check = check,
                                 .ours = through_views,
                                 .peers = {{"raw pointers", through_pointers, NULL}},
                                 .bytes = 16 * pow((double)(c->n - 2), 3),
                                 .min_speed = 0.95});
}

static ferry_status on_cube(ferry_queue *queue)
{
    cube c = {.queue = queue, .n = 400};
    ferry_status status = compare_stencils(&c, "7-point stencil through views, 400^3 doubles");
    ferry_free(queue, c.u.data);
    ferry_free(queue, c.next.data);
    return status;
}

ferry_status bench_views(void)
{
    FERRY_TRY(on_device("openmp", on_cube));
    return on_device("cuda", on_cube);
}
