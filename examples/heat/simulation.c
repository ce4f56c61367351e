#include "simulation.h"

/* Fixing the last index leaves no axis with stride 1. */
typedef FERRY_STRIDED_VIEW(double, 2) face;
typedef FERRY_VIEW(double, 2) packed_face;

typedef struct {
    field now, next;     /* on the device */
    packed_face message; /* on the host */
} workspace;

static ferry_status prepare(ferry_queue *queue, field temperature, workspace *w)
{
    FERRY_TRY(ferry_view_mirror(queue, FERRY_DEVICE_MEMORY, &w->now, temperature));
    FERRY_TRY(ferry_view_mirror(queue, FERRY_DEVICE_MEMORY, &w->next, temperature));
    FERRY_TRY(ferry_view_copy(queue, w->now, temperature));
    FERRY_TRY(ferry_view_copy(queue, w->next, w->now)); /* for its ghost cells */
    return ferry_view_new_in(queue, FERRY_HOST_MEMORY, &w->message, temperature.extent[0],
                             temperature.extent[1]);
}

/* One copy on the device would do. This goes by way of the host, as it would between MPI ranks. */
static ferry_status send_face(ferry_queue *queue, const workspace *w, ferry_index from,
                              ferry_index to)
{
    face source = {0}, ghosts = {0};
    FERRY_TRY(ferry_subview(&source, w->now, ferry_whole(), ferry_whole(), ferry_only(from)));
    FERRY_TRY(ferry_subview(&ghosts, w->now, ferry_whole(), ferry_whole(), ferry_only(to)));
    FERRY_TRY(ferry_view_copy(queue, w->message, source));
    return ferry_view_copy(queue, ghosts, w->message);
}

static ferry_status exchange_faces(ferry_queue *queue, const workspace *w)
{
    ferry_index last = w->now.extent[2] - 1;
    FERRY_TRY(send_face(queue, w, 1, last));
    return send_face(queue, w, last - 1, 0);
}

static ferry_status advance(ferry_queue *queue, workspace *w, double rate, long steps,
                            hot_spot *hottest)
{
    const ferry_index *extent = w->now.extent;
    ferry_shape inner = ferry_bounds(1, extent[0] - 1, 1, extent[1] - 1, 1, extent[2] - 1);
    FERRY_TRY(exchange_faces(queue, w));
    for (long step = 0; step < steps; step++) {
        FERRY_TRY(diffuse(queue, inner, rate, w->now, w->next));
        field old = w->now;
        w->now = w->next;
        w->next = old;
        FERRY_TRY(exchange_faces(queue, w));
    }
    return find_hottest(queue, inner, w->now, hottest);
}

ferry_status simulate(ferry_queue *queue, field temperature, double rate, long steps,
                      hot_spot *hottest)
{
    workspace w = {0};
    ferry_status status = prepare(queue, temperature, &w);
    if (status == FERRY_OK)
        status = advance(queue, &w, rate, steps, hottest);
    if (status == FERRY_OK)
        status = ferry_view_copy(queue, temperature, w.now);
    ferry_free(queue, w.now.data);
    ferry_free(queue, w.next.data);
    ferry_free(queue, w.message.data);
    return status;
}
