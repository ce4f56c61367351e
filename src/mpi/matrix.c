/* A distributed matrix's life: making, refreshing and destroying it. */
#include "mpi/matrix.h"

#include "runtime/types.h"

#include <ferry/memory.h>

#include <stdlib.h>
#include <string.h>

/* Numbers the rows and columns through the ranks. */
static ferry_status find_place(ferry_mpi_matrix *matrix, const ferry_mpi_csr *own,
                               int64_t *first_cols)
{
    const ferry_mpi_ranks *ranks = matrix->ranks;
    int64_t sizes[] = {own->rows, own->entries}, totals[2], rows_through;
    TRY_COLLECTIVE(MPI_Iallreduce, sizes, totals, 2, MPI_INT64_T, MPI_SUM, ranks->communicator);
    TRY_COLLECTIVE(MPI_Iscan, &own->rows, &rows_through, 1, MPI_INT64_T, MPI_SUM,
                   ranks->communicator);
    TRY_COLLECTIVE(MPI_Iallgather, &own->cols, 1, MPI_INT64_T, first_cols + 1, 1, MPI_INT64_T,
                   ranks->communicator);
    for (int rank = 0; rank < ranks->count; rank++)
        first_cols[rank + 1] += first_cols[rank];
    matrix->report = (ferry_mpi_report){.rows = totals[0],
                                        .cols = first_cols[ranks->count],
                                        .entries = totals[1],
                                        .first_row = rows_through - own->rows,
                                        .first_col = first_cols[ranks->own]};
    return FERRY_OK;
}

/* The user's values are only enough of them, until take_values() brings the right ones. That way
 * the copies of the columns and of the values never exist together. */
static ferry_status plan_block(const ferry_mpi_matrix *matrix, const ferry_mpi_csr *own,
                               const ferry_spmv_options *options, matrix_block *block)
{
    ferry_csr rows = {.rows = block->rows,
                      .cols = block->cols,
                      .entries = block->entries,
                      .offset_type = FERRY_I64,
                      .value_type = matrix->type,
                      .offsets = block->offsets,
                      .columns = block->columns ? block->columns : own->columns,
                      .values = own->values};
    FERRY_TRY(ferry_spmv_plan_create(matrix->ranks->queue, &rows, options, &block->plan));
    if (matrix->plans_copy) {
        free(block->columns);
        block->columns = NULL;
    }
    return FERRY_OK;
}

static bool uses_values_as_given(const ferry_mpi_matrix *matrix)
{
    return matrix->plans_copy && matrix->remote.entries == 0;
}

static ferry_status take_divided_values(ferry_mpi_matrix *matrix, const void *values)
{
    matrix_block *blocks[] = {&matrix->local, &matrix->remote};
    /* Earlier products may be reading the old ones. */
    ferry_status status = ferry_wait(matrix->ranks->queue);
    for (int b = 0; b < 2; b++) {
        if (!blocks[b]->values)
            ATTEMPT(status, ferry_mpi_allocate(&blocks[b]->values, blocks[b]->entries,
                                               ferry_type_bytes(matrix->type)));
    }
    if (status == FERRY_OK)
        ferry_mpi_divide_values(matrix, values, matrix->local.values, matrix->remote.values);
    for (int b = 0; b < 2 && blocks[b]->plan; b++)
        ATTEMPT(status, ferry_spmv_refresh(blocks[b]->plan, blocks[b]->values));
    return status;
}

static ferry_status take_values(ferry_mpi_matrix *matrix, const void *values)
{
    ferry_status status = uses_values_as_given(matrix)
                              ? ferry_spmv_refresh(matrix->local.plan, values)
                              : take_divided_values(matrix, values);
    ferry_mpi_keep(matrix->ranks, status);
    ferry_mpi_keep(matrix->ranks, ferry_wait(matrix->ranks->queue));
    if (matrix->plans_copy) {
        free(matrix->local.values);
        free(matrix->remote.values);
        matrix->local.values = matrix->remote.values = NULL;
    }
    return status;
}

static ferry_status upload(ferry_queue *queue, int32_t **to, const int32_t *from, ferry_index count)
{
    FERRY_TRY(FERRY_NEW(queue, to, count));
    return ferry_copy(queue, *to, from, (size_t)count * sizeof *from);
}

static void complete_report(ferry_mpi_matrix *matrix, const matrix_setup *setup)
{
    ferry_mpi_report *report = &matrix->report;
    const exchange *ghosts = &matrix->ghosts;
    report->remote_entries = matrix->remote.entries;
    report->local = ferry_spmv_plan_report(matrix->local.plan);
    report->bytes =
        report->local->bytes + ghosts->outgoing.bytes + ghosts->incoming.bytes +
        (size_t)setup->sent_count * sizeof(int32_t) +
        (size_t)matrix->remote.rows * (sizeof(int32_t) + ferry_type_bytes(matrix->type));
    if (matrix->remote.plan)
        report->bytes += ferry_spmv_plan_report(matrix->remote.plan)->bytes;
    report->is_direct = !matrix->ranks->uploads;
    report->neighbour_count = ghosts->count;
    report->neighbours = ghosts->neighbours;
}

static ferry_status plan_products(ferry_mpi_matrix *matrix, const ferry_mpi_csr *own,
                                  const ferry_spmv_options *options, const matrix_setup *setup)
{
    ferry_queue *queue = matrix->ranks->queue;
    FERRY_TRY(ferry_mpi_prepare_exchange(&matrix->ghosts));
    FERRY_TRY(upload(queue, &matrix->sent, setup->sent, setup->sent_count));
    FERRY_TRY(upload(queue, &matrix->remote_rows, setup->remote_rows, matrix->remote.rows));
    FERRY_TRY(ferry_allocate(queue, &matrix->remote_sums, matrix->remote.rows,
                             ferry_type_bytes(matrix->type)));
    FERRY_TRY(plan_block(matrix, own, options, &matrix->local));
    if (matrix->remote.entries > 0)
        FERRY_TRY(plan_block(matrix, own, options, &matrix->remote));
    if (!uses_values_as_given(matrix))
        FERRY_TRY(take_values(matrix, own->values));
    complete_report(matrix, setup);
    return FERRY_OK;
}

static ferry_status make_matrix(ferry_mpi_matrix *matrix, const ferry_mpi_csr *own,
                                const ferry_spmv_options *options, matrix_setup *setup)
{
    const char *strategy = ferry_spmv_strategy_named(options ? options->strategy : NULL);
    matrix->type = own->value_type;
    matrix->plans_copy = !strategy || strcmp(strategy, "auto") == 0 ||
                         !ferry_queue_device(matrix->ranks->queue)->uses_host_memory;
    FERRY_TRY(find_place(matrix, own, setup->first_cols));
    FERRY_TRY(
        ferry_mpi_meet_neighbours(matrix, ferry_mpi_divide_pattern(matrix, own, setup), setup));
    return ferry_mpi_settle(matrix->ranks, plan_products(matrix, own, options, setup));
}

ferry_status ferry_mpi_matrix_create(ferry_mpi_ranks *ranks, const ferry_mpi_csr *own,
                                     const ferry_spmv_options *options, ferry_mpi_matrix **matrix)
{
    if (matrix)
        *matrix = NULL;
    FERRY_TRY(REQUIRED(ranks));
    ferry_mpi_matrix *made = NULL;
    matrix_setup setup = {0};
    ferry_status status = REQUIRED(matrix);
    ATTEMPT(status, REQUIRED(own));
    if (options && options->operation != FERRY_NO_TRANSPOSE)
        ATTEMPT(status, ferry_fail(FERRY_ERROR_UNSUPPORTED,
                                   "a matrix on many ranks cannot be transposed: give each rank "
                                   "its rows of the transpose"));
    ATTEMPT(status, ferry_mpi_check_rows(own));
    ATTEMPT(status, HOST_NEW(&setup.first_cols, ranks->count + 1));
    if (ATTEMPT(status, HOST_NEW(&made, 1)) == FERRY_OK)
        made->ranks = made->ghosts.ranks = ranks;
    double type = status == FERRY_OK ? own->value_type : 0;
    AGREE(status, ferry_mpi_require_same(ranks, status, "value_type", &type, 1));
    ATTEMPT(status, make_matrix(made, own, options, &setup));
    free(setup.first_cols);
    free(setup.ghosts);
    free(setup.remote_rows);
    free(setup.sent);
    if (status == FERRY_OK)
        *matrix = made;
    else
        ferry_mpi_matrix_destroy(made);
    return status;
}

static void release_block(matrix_block *block)
{
    ferry_spmv_plan_destroy(block->plan);
    free(block->offsets);
    free(block->columns);
    free(block->values);
}

void ferry_mpi_matrix_destroy(ferry_mpi_matrix *matrix)
{
    if (!matrix)
        return;
    release_block(&matrix->local);
    release_block(&matrix->remote);
    ferry_mpi_release_exchange(&matrix->ghosts);
    ferry_free(matrix->ranks->queue, matrix->sent);
    ferry_free(matrix->ranks->queue, matrix->remote_rows);
    ferry_free(matrix->ranks->queue, matrix->remote_sums);
    free(matrix->is_remote);
    free(matrix);
}

const ferry_mpi_report *ferry_mpi_matrix_report(const ferry_mpi_matrix *matrix)
{
    return matrix ? &matrix->report : NULL;
}

ferry_status ferry_mpi_refresh(ferry_mpi_matrix *matrix, const void *values)
{
    FERRY_TRY(REQUIRED(matrix));
    size_t bytes =
        (size_t)(matrix->local.entries + matrix->remote.entries) * ferry_type_bytes(matrix->type);
    /* So that one rank's refusal leaves the whole matrix as it was. */
    FERRY_TRY(
        ferry_mpi_settle(matrix->ranks, ferry_require_array_(NULL, "value array", values, bytes)));
    return ferry_mpi_settle(matrix->ranks, take_values(matrix, values));
}
