/* The last rank does something wrong. All must hear of it, and be able to go on. */
#include "mpi/suite.h"

#include <stdlib.h>

static const ferry_status BAD = FERRY_ERROR_ARGUMENT;
static int last;
static bool is_last;

static void failures_are_agreed_on(void)
{
    ferry_status own =
        own_rank >= last / 2 ? ferry_fail(FERRY_ERROR_FILE, "100%% %d", own_rank) : FERRY_OK;
    ferry_status first = ferry_mpi_agree(MPI_COMM_WORLD, own);
    REFUSED(first, FERRY_ERROR_FILE, last / 2, ": 100% ");
    REFUSED(ferry_mpi_agree(MPI_COMM_WORLD, first), FERRY_ERROR_FILE, last / 2, ": 100% ");
    REFUSED(ferry_mpi_agree(MPI_COMM_NULL, FERRY_OK), BAD, -1, "MPI_COMM_NULL");

    ferry_queue *other;
    REFUSED(ferry_mpi_open(MPI_COMM_WORLD, is_last ? "serial:9" : "serial", &other),
            FERRY_ERROR_NO_DEVICE, last, "serial:9");
    ferry_mpi_ranks *ranks;
    REFUSED(ferry_mpi_ranks_create(MPI_COMM_WORLD, is_last ? NULL : queue, &ranks), BAD, last,
            "queue is NULL");
    CHECK(!other && !ranks);
    ferry_index first_row, rows;
    REFUSED(
        ferry_mpi_split_rows(MPI_COMM_WORLD, 1, (int64_t[]){5, is_last ? 4 : 6}, &first_row, &rows),
        BAD, last, "offsets[1] is 4");
}

static void refuse_matrix(ferry_mpi_csr good, ferry_mpi_csr bad, ferry_spmv_options options,
                          ferry_status status, const char *words)
{
    ferry_mpi_matrix *matrix;
    REFUSED(
        ferry_mpi_matrix_create(world, is_last ? &bad : &good, is_last ? &options : NULL, &matrix),
        status, last, words);
    CHECK(!matrix);
}

static void bad_rows_are_refused(void)
{
    int64_t offsets[] = {0, 1}, falling[] = {0, -1}, column = 0, beyond = rank_count, below = -1;
    double value = 1, *on_device;
    const ferry_mpi_csr good = {1, 1, 1, FERRY_I64, FERRY_I64, FERRY_F64, offsets, &column, &value};
    const ferry_spmv_options none = {0};
    ferry_mpi_csr bad;
#define REFUSE_WITH(field, wrong, words) \
    (bad = good, bad.field = (wrong), refuse_matrix(good, bad, none, BAD, words))
    REFUSE_WITH(rows, -1, "-1 rows");
    REFUSE_WITH(entries, 2, "to its 2 entries");
    REFUSE_WITH(column_type, FERRY_F32, "column_type");
    REFUSE_WITH(offsets, falling, "offsets[1] is -1");
    REFUSE_WITH(columns, &beyond, "columns[0] is");
    REFUSE_WITH(columns, &below, "columns[0] is -1");
    REFUSE_WITH(values, NULL, "value array");
    if (rank_count > 1)
        REFUSE_WITH(value_type, FERRY_F32, "value_type is not the same");
    OK(FERRY_NEW(queue, &on_device, 1));
    if (!ferry_queue_device(queue)->uses_host_memory)
        REFUSE_WITH(values, on_device, "not the host's");
    OK(ferry_free(queue, on_device));
    refuse_matrix(good, good, (ferry_spmv_options){.strategy = "wishful"}, BAD, "wishful");
    refuse_matrix(good, good, (ferry_spmv_options){.operation = FERRY_TRANSPOSE},
                  FERRY_ERROR_UNSUPPORTED, "transposed");

    ferry_mpi_matrix *matrix;
    ferry_cg *solver;
    bad = good;
    bad.cols = 2;
    OK(ferry_mpi_matrix_create(world, is_last ? &bad : &good, NULL, &matrix));
    REFUSED(ferry_mpi_cg_create(matrix, NULL, &solver), BAD, -1, "square");
    ferry_mpi_matrix_destroy(matrix);
}

static void a_failed_product_shows_at_the_next_wait(test_system *s)
{
    OK(ferry_mpi_spmv_f64(s->matrix, 1, is_last ? NULL : s->x, 0, s->y));
    OK(ferry_mpi_spmv_f64(s->matrix, 1, s->x, 0, s->y));
    REFUSED(ferry_mpi_wait(world), BAD, last, "vector x");
    OK(ferry_mpi_wait(world));

    double sum;
    OK(is_last ? ferry_mpi_spmv_f32(s->matrix, 1, (float *)s->x, 0, (float *)s->y)
               : ferry_mpi_spmv_f64(s->matrix, 1, s->x, 0, s->y));
    REFUSED(ferry_mpi_dot_f64(world, 1, s->x, s->x, &sum), BAD, last, "of type f64");
    REFUSED(ferry_mpi_dot_f64(world, is_last ? -1 : 1, s->x, s->x, &sum), BAD, last, "-1 elements");
    REFUSED(ferry_mpi_refresh(s->matrix, is_last ? NULL : s->own.values), BAD, last, "value array");
}

static void a_failed_solve_ends_on_all_ranks(test_system *s)
{
    ferry_cg *solver;
    const ferry_cg_report *report;
    REFUSED(ferry_mpi_cg_create(s->matrix, &(ferry_cg_options){.preconditioner = is_last ? 7 : 0},
                                &solver),
            BAD, last, "preconditioner");
    OK(ferry_mpi_cg_create(s->matrix, NULL, &solver));
    REFUSED(ferry_cg_solve_f64(solver, is_last ? NULL : s->x, s->y, 1e-6, 99, &report), BAD, last,
            "vector b");
    if (rank_count > 1)
        REFUSED(ferry_cg_solve_f64(solver, s->x, s->y, 1e-6, 99 + is_last, &report), BAD, -1,
                "different limits");
    /* In the local and the remote block, of an iteration and of the final check. */
    for (int call = 1; rank_count > 1 && call <= 6; call++) {
        products_until_failure = is_last ? call : 0;
        REFUSED(ferry_cg_solve_f64(solver, s->x, s->y, 0, 2, &report), FERRY_ERROR_DEVICE, last,
                "fell off");
    }
    OK(ferry_cg_solve_f64(solver, s->x, s->y, 1e-6, 99, &report));
    CHECK(report->solved);
    ferry_cg_destroy(solver);
}

static void bad_halos_are_refused(void)
{
    MPI_Comm ring;
    MPI_Cart_create(MPI_COMM_WORLD, 1, &rank_count, &(int){true}, false, &ring);
    ferry_mpi_ranks *ranks;
    OK(ferry_mpi_ranks_create(ring, queue, &ranks));
    FERRY_VIEW(int32_t, 2) view, other;
    OK(ferry_view_new(queue, &view, 6, 4));
    OK(ferry_view_fill(queue, view, 0));
    OK(ferry_view_wrap(&other, view.data, 6, is_last ? 3 : 4));
    ferry_mpi_halo *halo;
    const ferry_mpi_halo_options good = {.width = {1}};
#define REFUSE_WIDTHS(along, across, words)                                                    \
    REFUSED(ferry_mpi_halo_create(                                                             \
                ranks, view,                                                                   \
                is_last ? &(ferry_mpi_halo_options){.width = {along, across}} : &good, &halo), \
            BAD, last, words)
    REFUSE_WIDTHS(-1, 0, "negative");
    REFUSE_WIDTHS(3, 0, "needs 9");
    REFUSE_WIDTHS(1, 1, "no such axis");
    REFUSED(ferry_mpi_halo_create(world, view, &good, &halo), BAD, 0, "MPI_Cart_create");
    if (rank_count > 1) {
        REFUSE_WIDTHS(2, 0, "not the same");
        REFUSED(ferry_mpi_halo_create(ranks, other, &good, &halo), BAD, 0, "faces do not match");
    }

    OK(ferry_mpi_halo_create(ranks, view, &good, &halo));
    OK(ferry_mpi_halo_start(halo, other));
    OK(ferry_mpi_halo_finish(halo));
    REFUSED(ferry_mpi_wait(ranks), BAD, last, "extents");
    OK(ferry_mpi_halo_finish(halo));
    REFUSED(ferry_mpi_wait(ranks), BAD, 0, "no exchange has started");
    OK(ferry_mpi_halo_start(halo, view));
    OK(ferry_mpi_halo_start(halo, view));
    REFUSED(ferry_mpi_wait(ranks), BAD, 0, "unfinished");
    ferry_mpi_halo_destroy(halo);
    OK(ferry_free(queue, view.data));
    ferry_mpi_ranks_destroy(ranks);
    MPI_Comm_free(&ring);
}

static void a_path_that_cannot_work_is_refused(void)
{
    const ferry_device *device = ferry_queue_device(queue);
    ferry_mpi_ranks *ranks;
    setenv("FERRY_MPI_DIRECT", is_last ? "yes" : "0", true);
    REFUSED(ferry_mpi_ranks_create(MPI_COMM_WORLD, queue, &ranks), BAD, last, "not 0 or 1");
    setenv("FERRY_MPI_DIRECT", is_last ? "1" : "0", true);
    if (is_brief && !device->uses_host_memory)
        REFUSED(ferry_mpi_ranks_create(MPI_COMM_WORLD, queue, &ranks), FERRY_ERROR_UNSUPPORTED,
                last, "can reach");
    unsetenv("FERRY_MPI_DIRECT");
}

void test_faults(void)
{
    last = rank_count - 1;
    is_last = own_rank == last;
    failures_are_agreed_on();
    bad_rows_are_refused();
    test_system system = plan_system(grid_matrix(rank_count + 2));
    a_failed_product_shows_at_the_next_wait(&system);
    a_failed_solve_ends_on_all_ranks(&system);
    free_system(&system);
    bad_halos_are_refused();
    a_path_that_cannot_work_is_refused();
}
