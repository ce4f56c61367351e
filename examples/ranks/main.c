/* Solves -u'' = 2 on a rod whose ends are held at 0, with its points spread over MPI's ranks. The
 * answer at point i of n is (i + 1) (n - i). */
#include <ferry/mpi.h>

#include <math.h>
#include <stdio.h>

enum { OWN_POINTS = 50 };

typedef struct {
    ferry_queue *queue;
    ferry_mpi_ranks *ranks;
    ferry_mpi_matrix *matrix;
    ferry_cg *solver;
    double *b, *u;
} rod;

/* Each rank makes only its own rows, with the whole matrix's column numbers. */
static ferry_status make_matrix(rod *r, int64_t first, int64_t points)
{
    int64_t offsets[OWN_POINTS + 1] = {0}, columns[3 * OWN_POINTS], entries = 0;
    double values[3 * OWN_POINTS];
    for (int64_t row = first; row < first + OWN_POINTS; row++) {
        for (int64_t column = row - 1; column <= row + 1; column++) {
            if (column < 0 || column == points)
                continue;
            columns[entries] = column;
            values[entries++] = column == row ? 2 : -1;
        }
        offsets[row - first + 1] = entries;
    }
    ferry_mpi_csr own = {.rows = OWN_POINTS,
                         .cols = OWN_POINTS,
                         .entries = entries,
                         .offset_type = FERRY_I64,
                         .column_type = FERRY_I64,
                         .value_type = FERRY_F64,
                         .offsets = offsets,
                         .columns = columns,
                         .values = values};
    return ferry_mpi_matrix_create(r->ranks, &own, NULL, &r->matrix);
}

static ferry_status make_vectors(rod *r)
{
    FERRY_TRY(FERRY_NEW(r->queue, &r->b, OWN_POINTS));
    FERRY_TRY(FERRY_NEW(r->queue, &r->u, OWN_POINTS));
    return ferry_fill(r->queue, r->b, OWN_POINTS, &(double){2}, sizeof(double));
}

static ferry_status check_answer(const rod *r, int64_t first, int64_t points)
{
    double u[OWN_POINTS];
    FERRY_TRY(ferry_copy(r->queue, u, r->u, sizeof u));
    for (int64_t i = first; i < first + OWN_POINTS; i++) {
        double wanted = (double)((i + 1) * (points - i));
        if (!(fabs(u[i - first] - wanted) <= 1e-6 * wanted))
            return ferry_fail(FERRY_ERROR_KERNEL, "%g should be %g", u[i - first], wanted);
    }
    return FERRY_OK;
}

/* A step that one rank takes alone goes through ferry_mpi_agree, so that all return together. */
static ferry_status run(rod *r, int rank, int count)
{
    int64_t first = (int64_t)rank * OWN_POINTS, points = (int64_t)count * OWN_POINTS;
    FERRY_TRY(ferry_mpi_open(MPI_COMM_WORLD, "auto", &r->queue));
    FERRY_TRY(ferry_mpi_ranks_create(MPI_COMM_WORLD, r->queue, &r->ranks));
    FERRY_TRY(make_matrix(r, first, points));
    FERRY_TRY(ferry_mpi_agree(MPI_COMM_WORLD, make_vectors(r)));
    FERRY_TRY(ferry_mpi_cg_create(r->matrix, NULL, &r->solver));
    const ferry_cg_report *report;
    FERRY_TRY(ferry_cg_solve_f64(r->solver, r->b, r->u, 1e-8, 2 * points, &report));
    if (!report->solved)
        return ferry_fail(FERRY_ERROR_KERNEL, "%s", report->description);
    FERRY_TRY(ferry_mpi_agree(MPI_COMM_WORLD, check_answer(r, first, points)));
    if (rank == 0)
        printf("%s, on %d ranks, the first on %s: correct\n", report->description, count,
               ferry_queue_device(r->queue)->name);
    return FERRY_OK;
}

int main(int argc, char **argv)
{
    int threading, rank, count;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    rod r = {0};
    ferry_status status = run(&r, rank, count);
    if (status != FERRY_OK && rank == 0)
        fprintf(stderr, "ranks: %s\n", ferry_error());
    ferry_cg_destroy(r.solver);
    ferry_mpi_matrix_destroy(r.matrix);
    ferry_mpi_ranks_destroy(r.ranks);
    ferry_free(r.queue, r.b);
    ferry_free(r.queue, r.u);
    ferry_close(r.queue);
    MPI_Finalize();
    return status != FERRY_OK;
}
