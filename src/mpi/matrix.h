/* The inside of a distributed matrix. A rank keeps two blocks: the entries in its own columns, and
 * the remote ones, which need elements of x from other ranks. Those elements are its ghosts. */
#ifndef FERRY_MPI_MATRIX_H
#define FERRY_MPI_MATRIX_H

#include "mpi/exchange.h"

/* A plan, and the host's arrays that it may still be using. */
typedef struct {
    ferry_index rows, cols, entries;
    int64_t *offsets;
    int32_t *columns;
    void *values;
    ferry_spmv_plan *plan;
} matrix_block;

struct ferry_mpi_matrix {
    ferry_mpi_ranks *ranks;
    ferry_type type;
    matrix_block local;
    matrix_block remote;  /* only the rows that have such entries, with ghosts for columns */
    uint64_t *is_remote;  /* a bit for each of the user's entries */
    bool plans_copy;      /* so that columns and values need not be kept for them */
    exchange ghosts;      /* `incoming` is the remote block's x */
    int32_t *sent;        /* on the device: the elements of x that `outgoing` holds */
    int32_t *remote_rows; /* on the device: where the remote block's rows are in y */
    void *remote_sums;    /* on the device: the remote block's y */
    ferry_mpi_report report;
};

/* What is needed only while a matrix is made. */
typedef struct {
    int64_t *first_cols; /* of each rank, and then the number of columns */
    int64_t *ghosts;     /* their columns, rising */
    int32_t *remote_rows;
    int32_t *sent;
    ferry_index sent_count;
} matrix_setup;

/* Refuses rows that are wrong whatever the other ranks hold. */
ferry_status ferry_mpi_check_rows(const ferry_mpi_csr *own);

/* Checks the columns, and makes the blocks' patterns. The local block's columns stay NULL if the
 * user's serve as they are. */
ferry_status ferry_mpi_divide_pattern(ferry_mpi_matrix *matrix, const ferry_mpi_csr *own,
                                      matrix_setup *setup);

void ferry_mpi_divide_values(const ferry_mpi_matrix *matrix, const void *values, void *local,
                             void *remote);

/* Tells the ghosts' owners of them, which gives the neighbours and what to send to each. It
 * settles `status` first. */
ferry_status ferry_mpi_meet_neighbours(ferry_mpi_matrix *matrix, ferry_status status,
                                       matrix_setup *setup);

#endif
