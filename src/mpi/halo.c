/* Ghost cells of a view. Each face, and with corners each edge and corner too, goes straight to
 * the rank that needs it, so an exchange is one round of messages. */
#include "mpi/exchange.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* -1, 0 or 1 along each axis. */
typedef struct {
    int step[FERRY_MAX_VIEW_RANK];
} direction;

struct ferry_mpi_halo {
    exchange messages;
    direction *directions; /* of the neighbours. Opposite ones come in the opposite order. */
    ferry_mpi_halo_options options;
    ferry_any_view_ like;
    ferry_any_view_ view; /* of the exchange that has started; its rank is 0 if it was refused */
    bool has_started;
};

typedef struct {
    int axes, size[FERRY_MAX_VIEW_RANK], is_periodic[FERRY_MAX_VIEW_RANK], own[FERRY_MAX_VIEW_RANK];
} rank_grid;

static ferry_status read_grid(MPI_Comm communicator, int view_rank, rank_grid *grid)
{
    int topology;
    TRY_MPI(MPI_Topo_test, communicator, &topology);
    if (topology != MPI_CART)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "a halo needs ranks whose communicator is from MPI_Cart_create");
    TRY_MPI(MPI_Cartdim_get, communicator, &grid->axes);
    if (grid->axes > view_rank)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "the communicator has %d axes, but the view only %d", grid->axes,
                          view_rank);
    return CALL_MPI(MPI_Cart_get, communicator, grid->axes, grid->size, grid->is_periodic,
                    grid->own);
}

static ferry_status check_widths(const ferry_mpi_halo *halo, int axes)
{
    for (int d = 0; d < FERRY_MAX_VIEW_RANK; d++) {
        ferry_index width = halo->options.width[d];
        if (width < 0 || (width > 0 && d >= axes))
            return ferry_fail(FERRY_ERROR_ARGUMENT, "width[%d] is %" PRId64 ", %s", d, width,
                              width < 0 ? "which is negative"
                                        : "but the communicator has no such axis");
        if (width > 0 && halo->like.extent[d] < 3 * width)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "axis %d has extent %" PRId64 ", but a width of %" PRId64
                              " needs %" PRId64 ": ghosts at both ends, and as many cells between",
                              d, halo->like.extent[d], width, 3 * width);
    }
    return FERRY_OK;
}

/* The ghosts in a direction, or the cells beside them. */
static ferry_any_view_ part_of(const ferry_mpi_halo *halo, ferry_any_view_ view, direction way,
                               bool ghosts)
{
    ferry_index skipped = 0;
    for (int d = 0; d < view.rank; d++) {
        ferry_index width = halo->options.width[d], inner = view.extent[d] - 2 * width;
        ferry_index first = way.step[d] > 0 ? inner : width;
        skipped += (first + (ghosts ? way.step[d] * width : 0)) * view.stride[d];
        view.extent[d] = way.step[d] ? width : inner;
    }
    if (view.data)
        view.data = (const char *)view.data + skipped * view.element_bytes;
    return view;
}

/* Finds the direction that has this number, and whether a rank lies there. */
static bool has_neighbour(const ferry_mpi_halo *halo, const rank_grid *grid, int number,
                          direction *way, int *place)
{
    int moves = 0;
    for (int d = 0; d < grid->axes; d++, number /= 3) {
        way->step[d] = number % 3 - 1;
        place[d] = grid->own[d] + way->step[d];
        moves += way->step[d] != 0;
        if ((way->step[d] && halo->options.width[d] == 0) ||
            (!grid->is_periodic[d] && (place[d] < 0 || place[d] >= grid->size[d])))
            return false;
    }
    return moves == 1 || (moves > 1 && halo->options.corners);
}

static ferry_status list_neighbours(ferry_mpi_halo *halo)
{
    exchange *messages = &halo->messages;
    MPI_Comm communicator = messages->ranks->communicator;
    rank_grid grid = {0};
    FERRY_TRY(read_grid(communicator, halo->like.rank, &grid));
    FERRY_TRY(check_widths(halo, grid.axes));
    int directions = 1;
    for (int d = 0; d < grid.axes; d++)
        directions *= 3;
    FERRY_TRY(HOST_NEW(&halo->directions, directions));
    FERRY_TRY(HOST_NEW(&messages->neighbours, directions));
    for (int number = 0; number < directions; number++) {
        direction way = {{0}};
        int place[FERRY_MAX_VIEW_RANK], rank;
        if (!has_neighbour(halo, &grid, number, &way, place))
            continue;
        TRY_MPI(MPI_Cart_rank, communicator, place, &rank);
        size_t bytes = (size_t)(ferry_size_of_(part_of(halo, halo->like, way, true)) *
                                halo->like.element_bytes);
        halo->directions[messages->count] = way;
        messages->neighbours[messages->count++] = (ferry_mpi_neighbour){rank, bytes, bytes};
    }
    return FERRY_OK;
}

typedef struct {
    ferry_index of[FERRY_MAX_VIEW_RANK];
} extents;

static ferry_status compare_extents(const ferry_mpi_halo *halo, const extents *theirs)
{
    for (int n = 0; n < halo->messages.count; n++) {
        for (int d = 0; d < halo->like.rank; d++) {
            if (halo->directions[n].step[d] == 0 && theirs[n].of[d] != halo->like.extent[d])
                return ferry_fail(FERRY_ERROR_ARGUMENT,
                                  "axis %d has extent %" PRId64 ", but %" PRId64
                                  " on its neighbour, rank %d, so their faces do not match",
                                  d, halo->like.extent[d], theirs[n].of[d],
                                  halo->messages.neighbours[n].rank);
        }
    }
    return FERRY_OK;
}

static ferry_status require_matching_faces(const ferry_mpi_halo *halo)
{
    ferry_mpi_ranks *ranks = halo->messages.ranks;
    int count = halo->messages.count;
    ferry_mpi_neighbour *sizes = NULL;
    extents *own = NULL, *theirs = NULL;
    ferry_status status = HOST_NEW(&sizes, count);
    ATTEMPT(status, HOST_NEW(&own, count));
    ATTEMPT(status, HOST_NEW(&theirs, count));
    for (int n = 0; status == FERRY_OK && n < count; n++) {
        sizes[n] =
            (ferry_mpi_neighbour){halo->messages.neighbours[n].rank, sizeof *own, sizeof *own};
        memcpy(own[n].of, halo->like.extent, (size_t)halo->like.rank * sizeof(ferry_index));
    }
    AGREE(status, ferry_mpi_swap(ranks, status, sizes, count, own, theirs));
    ATTEMPT(status, ferry_mpi_settle(ranks, compare_extents(halo, theirs)));
    free(sizes);
    free(own);
    free(theirs);
    return status;
}

static ferry_status plan_halo(ferry_mpi_halo *halo)
{
    ferry_mpi_ranks *ranks = halo->messages.ranks;
    double terms[FERRY_MAX_VIEW_RANK + 3] = {halo->like.rank, (double)halo->like.element_bytes,
                                             halo->options.corners};
    for (int d = 0; d < FERRY_MAX_VIEW_RANK; d++)
        terms[3 + d] = halo->options.width[d];
    FERRY_TRY(ferry_mpi_require_same(ranks, list_neighbours(halo),
                                     "an option, the view's rank or the size of its elements",
                                     terms, FERRY_MAX_VIEW_RANK + 3));
    FERRY_TRY(require_matching_faces(halo));
    return ferry_mpi_settle(ranks, ferry_mpi_prepare_exchange(&halo->messages));
}

ferry_status ferry_mpi_halo_create_(ferry_mpi_ranks *ranks, ferry_any_view_ view,
                                    const ferry_mpi_halo_options *options, ferry_mpi_halo **halo)
{
    const char *call = "ferry_mpi_halo_create";
    if (halo)
        *halo = NULL;
    FERRY_TRY(ferry_mpi_require(ranks, call, "ranks"));
    ferry_mpi_halo *made = NULL;
    ferry_status status = ferry_mpi_require(halo, call, "halo");
    ATTEMPT(status, ferry_mpi_require(options, call, "options"));
    view.data = NULL;
    if (ATTEMPT(status, HOST_NEW(&made, 1)) == FERRY_OK)
        *made = (ferry_mpi_halo){.messages.ranks = ranks, .options = *options, .like = view};
    AGREE(status, ferry_mpi_settle(ranks, status));
    ATTEMPT(status, plan_halo(made));
    if (status == FERRY_OK)
        *halo = made;
    else
        ferry_mpi_halo_destroy(made);
    return status;
}

void ferry_mpi_halo_destroy(ferry_mpi_halo *halo)
{
    if (!halo)
        return;
    ferry_mpi_release_exchange(&halo->messages);
    free(halo->directions);
    free(halo);
}

/* Messages are in row-major order, so ranks may differ in their layouts. */
static ferry_status copy_parts(const ferry_mpi_halo *halo, bool ghosts)
{
    const exchange *messages = &halo->messages;
    const char *buffer = ghosts ? messages->incoming.device : messages->outgoing.device;
    for (int n = 0; n < messages->count; n++) {
        if (messages->neighbours[n].sent_bytes == 0)
            continue;
        ferry_any_view_ part = part_of(halo, halo->view, halo->directions[n], ghosts);
        ferry_any_view_ packed = part;
        packed.data = buffer;
        for (ferry_index d = part.rank - 1, stride = 1; d >= 0; stride *= part.extent[d--])
            packed.stride[d] = stride;
        FERRY_TRY(ghosts ? ferry_copy_view_(messages->ranks->queue, part, packed)
                         : ferry_copy_view_(messages->ranks->queue, packed, part));
        buffer += messages->neighbours[n].sent_bytes;
    }
    return FERRY_OK;
}

static ferry_status pack(ferry_mpi_halo *halo, ferry_any_view_ view)
{
    halo->view.rank = 0;
    FERRY_TRY(ferry_refuse_exchange_(halo->messages.ranks->queue, "ferry_mpi_halo_start"));
    if (view.element_bytes != halo->like.element_bytes ||
        ferry_require_same_extents_(halo->like, view) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "ferry_mpi_halo_start: the view's extents or elements are not those "
                          "that the halo was made for");
    halo->view = view;
    return copy_parts(halo, false);
}

ferry_status ferry_mpi_halo_start_(ferry_mpi_halo *halo, ferry_any_view_ view)
{
    FERRY_TRY(ferry_mpi_require(halo, "ferry_mpi_halo_start", "halo"));
    ferry_mpi_ranks *ranks = halo->messages.ranks;
    if (halo->has_started) {
        ferry_mpi_keep(ranks, ferry_fail(FERRY_ERROR_ARGUMENT,
                                         "ferry_mpi_halo_start: the last exchange is unfinished"));
        ferry_mpi_finish_exchange(&halo->messages);
    }
    ferry_mpi_keep(ranks, pack(halo, view));
    ferry_mpi_start_exchange(&halo->messages);
    halo->has_started = true;
    return FERRY_OK;
}

ferry_status ferry_mpi_halo_finish(ferry_mpi_halo *halo)
{
    FERRY_TRY(REQUIRED(halo));
    ferry_mpi_ranks *ranks = halo->messages.ranks;
    if (halo->has_started)
        ferry_mpi_finish_exchange(&halo->messages);
    else
        ferry_mpi_keep(ranks, ferry_fail(FERRY_ERROR_ARGUMENT,
                                         "ferry_mpi_halo_finish: no exchange has started"));
    halo->has_started = false;
    ferry_mpi_keep(ranks, ferry_refuse_exchange_(ranks->queue, __func__));
    if (ranks->kept == FERRY_OK && halo->view.rank > 0)
        ferry_mpi_keep(ranks, copy_parts(halo, true));
    return FERRY_OK;
}
