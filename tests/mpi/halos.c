/* Each cell holds its place in the whole grid, so a ghost shows where it came from. */
#include "mpi/suite.h"
#include "support/support.h"

#include <ferry/graph.h>

#include <stdlib.h>

enum { AXES = 3, UNTOUCHED = -1 };

typedef FERRY_STRIDED_VIEW(int32_t, AXES) field;

typedef struct {
    int is_periodic[AXES];
    ferry_mpi_halo_options options;
    ferry_index extent[AXES], first[AXES], whole[AXES];
} block;

/* What a cell holds before an exchange, or after it. */
static int32_t content(const block *b, const ferry_index *at, int round, bool is_after)
{
    ferry_index code = round;
    int ghost_axes = 0;
    for (int d = 0; d < AXES; d++) {
        ferry_index width = b->options.width[d], place = b->first[d] + at[d] - width;
        ghost_axes += at[d] < width || at[d] >= b->extent[d] - width;
        if (!b->is_periodic[d] && (place < 0 || place >= b->whole[d]))
            return UNTOUCHED;
        code = 256 * code + (place + b->whole[d]) % b->whole[d];
    }
    int most = !is_after ? 0 : b->options.corners ? AXES : 1;
    return ghost_axes > most ? UNTOUCHED : (int32_t)code;
}

static void write_or_check(const block *b, field host, int round, bool is_after)
{
    for (ferry_index n = 0; n < ferry_view_size(host); n++) {
        ferry_index at[] = {n / b->extent[2] / b->extent[1], n / b->extent[2] % b->extent[1],
                            n % b->extent[2]};
        int32_t *cell = &FERRY_AT(host, at[0], at[1], at[2]);
        if (is_after)
            CHECK(*cell == content(b, at, round, true));
        else
            *cell = content(b, at, round, false);
    }
}

static void exchange_twice(ferry_mpi_ranks *ranks, const block *b, int layout)
{
    const ferry_index *n = b->extent;
    const ferry_index strides[][AXES] = {
        {n[1] * n[2], n[2], 1}, {1, n[0], n[0] * n[1]}, {2, 2 * n[0] * n[2] + 2, 2 * n[0]}};
    ferry_index count = 4 * n[0] * n[1] * n[2];
    int32_t *cells = host_array(count, sizeof *cells), *on_device;
    OK(FERRY_NEW(queue, &on_device, count));
    field host, view;
    OK(ferry_view_wrap_strided(&host, cells, n, strides[layout]));
    OK(ferry_view_wrap_strided(&view, on_device, n, strides[layout]));
    ferry_mpi_halo *halo;
    OK(ferry_mpi_halo_create(ranks, view, &b->options, &halo));
    for (int round = 0; round < 2; round++) {
        write_or_check(b, host, round, false);
        OK(ferry_copy(queue, on_device, cells, (size_t)count * sizeof *cells));
        seen = (traffic){0};
        OK(ferry_mpi_halo_start(halo, view));
        OK(ferry_mpi_halo_finish(halo));
        CHECK(seen.reductions == 0);
        OK(ferry_mpi_wait(ranks));
        OK(ferry_copy(queue, cells, on_device, (size_t)count * sizeof *cells));
        write_or_check(b, host, round, true);
    }
    /* An exchange that ends inside a recording would leave the ghosts as they were. */
    ferry_graph *graph;
    OK(ferry_mpi_halo_start(halo, view));
    OK(ferry_graph_begin(queue));
    OK(ferry_mpi_halo_finish(halo));
    CHECK(ferry_graph_end(queue, &graph) == FERRY_ERROR_ARGUMENT);
    CHECK(ferry_mpi_wait(ranks) == FERRY_ERROR_ARGUMENT);
    ferry_mpi_halo_destroy(halo);
    OK(ferry_free(queue, on_device));
    free(cells);
}

static void ghosts_come_from_the_right_cells(uint64_t seed)
{
    int axes = 1 + (int)(seed % AXES), sizes[AXES] = {0}, own[AXES] = {0}, rank;
    block b = {.options.corners = seed % 2};
    int layout = (int)((seed / 2 + (uint64_t)own_rank) % 3);
    MPI_Dims_create(rank_count, axes, sizes);
    int split = (int)random_below(&seed, axes), largest = sizes[0];
    sizes[0] = sizes[split];
    sizes[split] = largest;
    for (int d = 0; d < axes; d++) {
        b.is_periodic[d] = random_below(&seed, 3) > 0;
        b.options.width[d] = (int)random_below(&seed, 5) % 3 + (d == split);
    }
    MPI_Comm grid;
    MPI_Cart_create(MPI_COMM_WORLD, axes, sizes, b.is_periodic, false, &grid);
    MPI_Comm_rank(grid, &rank);
    MPI_Cart_coords(grid, rank, axes, own);
    for (int d = 0; d < AXES; d++) {
        for (int part = 0; part < (d < axes ? sizes[d] : 1); part++) {
            ferry_index width = b.options.width[d];
            ferry_index cells = (width ? width : 1) + random_below(&seed, 3);
            if (part == own[d]) {
                b.first[d] = b.whole[d];
                b.extent[d] = cells + 2 * width;
            }
            b.whole[d] += cells;
        }
    }
    ferry_mpi_ranks *ranks;
    OK(ferry_mpi_ranks_create(grid, queue, &ranks));
    exchange_twice(ranks, &b, layout);
    ferry_mpi_ranks_destroy(ranks);
    MPI_Comm_free(&grid);
}

void test_halos(void)
{
    for (uint64_t seed = 0; seed < (is_brief ? 3 : full_tests() ? 60 : 6); seed++)
        ghosts_come_from_the_right_cells(seed + 6 * (uint64_t)rank_count);
}
