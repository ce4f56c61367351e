#include "mpi_transport.h"

#include "harness/machine.h"

#include <ferry/mpi.h>

#include <stdlib.h>

struct matrix_share {
    ferry_mpi_ranks *ranks;
    ferry_mpi_matrix *matrix;
};

static ferry_status plan(ferry_queue *queue, const ferry_csr *rows, ferry_index x_count,
                         const ferry_spmv_options *options, matrix_share **share)
{
    matrix_share *made = *share = calloc(1, sizeof *made);
    ferry_status status = ferry_mpi_agree(MPI_COMM_WORLD, made ? FERRY_OK : out_of_host_memory());
    if (!made || status != FERRY_OK)
        return status;
    ferry_mpi_csr own = {.rows = rows->rows,
                         .cols = x_count,
                         .entries = rows->entries,
                         .offset_type = rows->offset_type,
                         .column_type = FERRY_I32,
                         .value_type = rows->value_type,
                         .offsets = rows->offsets,
                         .columns = rows->columns,
                         .values = rows->values};
    FERRY_TRY(ferry_mpi_ranks_create(MPI_COMM_WORLD, queue, &made->ranks));
    return ferry_mpi_matrix_create(made->ranks, &own, options, &made->matrix);
}

static ferry_status multiply(matrix_share *share, spmv_operands o)
{
    return ferry_mpi_spmv_run(share->matrix, true, o.alpha, o.x, o.beta, o.y);
}

static ferry_status multiply_local(matrix_share *share, spmv_operands o)
{
    return ferry_mpi_spmv_run(share->matrix, false, o.alpha, o.x, o.beta, o.y);
}

static ferry_status wait_for_products(matrix_share *share)
{
    return ferry_mpi_wait(share->ranks);
}

static ferry_status make_solver(matrix_share *share, const ferry_cg_options *options,
                                ferry_cg **solver)
{
    return ferry_mpi_cg_create(share->matrix, options, solver);
}

static share_report report(const matrix_share *share)
{
    const ferry_mpi_report *told = ferry_mpi_matrix_report(share->matrix);
    share_report own = {
        .plan = *told->local, .neighbours = told->neighbour_count, .is_direct = told->is_direct};
    own.plan.bytes = told->bytes;
    for (int n = 0; n < told->neighbour_count; n++)
        own.sent_bytes += told->neighbours[n].sent_bytes;
    return own;
}

static void destroy(matrix_share *share)
{
    ferry_mpi_matrix_destroy(share->matrix);
    ferry_mpi_ranks_destroy(share->ranks);
    free(share);
}

void add_mpi_matrices(transport *link)
{
    link->plan = plan;
    link->multiply = multiply;
    link->wait = wait_for_products;
    link->make_solver = make_solver;
    link->multiply_local = multiply_local;
    link->report = report;
    link->destroy = destroy;
}
