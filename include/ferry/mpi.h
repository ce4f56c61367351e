/* Many devices and machines, in the separate library libferry-mpi: see docs/mpi.md.
 *
 * All ranks of a communicator make these calls, in the same order, between MPI_Init and
 * MPI_Finalize; only the report is local. A failure on any rank gives all of them its status, and a
 * message that names the rank. Products and halo exchanges talk only to neighbours, so their
 * failures come as a kernel's do: from the next call on the same ranks that waits. */
#ifndef FERRY_MPI_H
#define FERRY_MPI_H

#include <ferry/cg.h>
#include <ferry/view.h>

#include <mpi.h>

FERRY_BEGIN_C_

/* Returns the status of the lowest rank that passes a failure, and gives every rank its message. */
FERRY_API ferry_status ferry_mpi_agree(MPI_Comm communicator, ferry_status status);

/* As MPI_Wait, but a long wait sleeps and leaves the core to ranks that have work. It suits
 * collective calls with little data, and is local. */
FERRY_API ferry_status ferry_mpi_await(MPI_Request *request);

/* Devices. Give these three all ranks of the job, as MPI_COMM_WORLD has them. */

/* Divides each node's cores among its ranks. Call it before anything asks about a device. */
FERRY_API ferry_status ferry_mpi_share_cores(MPI_Comm communicator);

/* As ferry_find_device, but unless the name has a :N, a node's ranks take its devices in turn. */
FERRY_API ferry_status ferry_mpi_find_device(MPI_Comm communicator, const char *name,
                                             const ferry_device **device);

/* Does both, and opens a queue for ferry_close to close. */
FERRY_API ferry_status ferry_mpi_open(MPI_Comm communicator, const char *device,
                                      ferry_queue **queue);

/* A copy of a communicator, with a queue on each rank. One thread at a time uses it and what is
 * made from it. The queue must outlive it, and it must outlive those. */
typedef struct ferry_mpi_ranks ferry_mpi_ranks;

FERRY_API ferry_status ferry_mpi_ranks_create(MPI_Comm communicator, ferry_queue *queue,
                                              ferry_mpi_ranks **ranks);

/* NULL is ignored, here and by the other calls that destroy. */
FERRY_API void ferry_mpi_ranks_destroy(ferry_mpi_ranks *ranks);

/* Waits for every rank's queue, and reports a failure on any of them since the last wait. */
FERRY_API ferry_status ferry_mpi_wait(ferry_mpi_ranks *ranks);

/* Vectors. Each rank holds its own run of the elements, as a plain array in device memory. */

/* Sums x[i] y[i] over the `count` elements of each rank, in doubles, and waits. */
FERRY_API ferry_status ferry_mpi_dot_f32(ferry_mpi_ranks *ranks, ferry_index count, const float *x,
                                         const float *y, double *sum);
FERRY_API ferry_status ferry_mpi_dot_f64(ferry_mpi_ranks *ranks, ferry_index count, const double *x,
                                         const double *y, double *sum);

/* Matrices */

/* Finds the rows that this rank should own, for all to have about equal entries. The ranks pass the
 * `rows` + 1 offsets of any runs of rows that, in the order of the ranks, make up the matrix. */
FERRY_API ferry_status ferry_mpi_split_rows(MPI_Comm communicator, ferry_index rows,
                                            const int64_t *offsets, ferry_index *first_row,
                                            ferry_index *own_rows);

/* A rank's rows, in host memory. Rows and elements of x are numbered through the ranks in order. */
typedef struct ferry_mpi_csr {
    ferry_index rows;       /* this rank's, and its elements of y: 0 to INT32_MAX */
    ferry_index cols;       /* its elements of x: for a square matrix, usually `rows` */
    ferry_index entries;    /* in its rows */
    ferry_type offset_type; /* FERRY_I32 or FERRY_I64 */
    ferry_type column_type; /* likewise */
    ferry_type value_type;  /* FERRY_F32, FERRY_F64, FERRY_C32 or FERRY_C64, on all ranks alike */
    const void *offsets;    /* rows + 1 of them, from 0 to `entries` */
    const void *columns;    /* those of the whole matrix, from 0, in any order */
    const void *values;
} ferry_mpi_csr;

/* What one product sends to another rank and receives from it: a message each way, unless 0. */
typedef struct ferry_mpi_neighbour {
    int rank;
    size_t sent_bytes, received_bytes;
} ferry_mpi_neighbour;

/* Owned by the matrix. Later releases may append fields. */
typedef struct ferry_mpi_report {
    ferry_index rows, cols, entries;  /* of the whole matrix */
    ferry_index first_row, first_col; /* this rank's */
    ferry_index remote_entries;       /* its entries in the columns of other ranks */
    const ferry_spmv_report *local;   /* of the plan for its other entries */
    size_t bytes;                     /* of device memory that it holds in all */
    bool is_direct;                   /* MPI gets device memory, with no copy through the host */
    int neighbour_count;
    const ferry_mpi_neighbour *neighbours; /* by rising rank */
} ferry_mpi_report;

typedef struct ferry_mpi_matrix ferry_mpi_matrix;

/* Checks the rows, plans products and their messages, and waits. The arrays are not needed
 * afterwards. `options` may be NULL, and its operation must be FERRY_NO_TRANSPOSE. */
FERRY_API ferry_status ferry_mpi_matrix_create(ferry_mpi_ranks *ranks, const ferry_mpi_csr *own,
                                               const ferry_spmv_options *options,
                                               ferry_mpi_matrix **matrix);
FERRY_API void ferry_mpi_matrix_destroy(ferry_mpi_matrix *matrix);

FERRY_API const ferry_mpi_report *ferry_mpi_matrix_report(const ferry_mpi_matrix *matrix);

/* Takes new values for the same entries from host memory, and waits. */
FERRY_API ferry_status ferry_mpi_refresh(ferry_mpi_matrix *matrix, const void *values);

/* y = alpha A x + beta y, as ferry_spmv_f32 and the rest, on this rank's elements of x and y. The
 * messages are complete on return, and the rest is queued. */
FERRY_API ferry_status ferry_mpi_spmv_f32(ferry_mpi_matrix *matrix, float alpha, const float *x,
                                          float beta, float *y);
FERRY_API ferry_status ferry_mpi_spmv_f64(ferry_mpi_matrix *matrix, double alpha, const double *x,
                                          double beta, double *y);
FERRY_API ferry_status ferry_mpi_spmv_c32(ferry_mpi_matrix *matrix, ferry_c32 alpha,
                                          const ferry_c32 *x, ferry_c32 beta, ferry_c32 *y);
FERRY_API ferry_status ferry_mpi_spmv_c64(ferry_mpi_matrix *matrix, ferry_c64 alpha,
                                          const ferry_c64 *x, ferry_c64 beta, ferry_c64 *y);

/* The same in the matrix's type, as ferry_spmv_run. Without `exchanges` the call is local, and
 * takes other ranks' elements of x from the last product: its time shows which rank is slow. */
FERRY_API ferry_status ferry_mpi_spmv_run(ferry_mpi_matrix *matrix, bool exchanges, ferry_c64 alpha,
                                          const void *x, ferry_c64 beta, void *y);

/* As ferry_cg_create, for a matrix whose `cols` are its `rows` on every rank. All ranks then call
 * ferry_cg_solve_f32 or _f64 with their elements of b and x, and get the same report. */
FERRY_API ferry_status ferry_mpi_cg_create(ferry_mpi_matrix *matrix,
                                           const ferry_cg_options *options, ferry_cg **solver);

/* Halos. The ranks have a Cartesian communicator, whose axis d splits axis d of a view. */

/* The same on all ranks. Later releases may append fields, with zero for their default. */
typedef struct ferry_mpi_halo_options {
    int width[FERRY_MAX_VIEW_RANK]; /* how many layers at both ends of each axis are ghosts */
    bool corners;                   /* also fills the cells that are ghosts along several axes */
} ferry_mpi_halo_options;

typedef struct ferry_mpi_halo ferry_mpi_halo;

/* Plans exchanges for views with the extents and the element size of this one, and waits. The
 * last two arguments are a `const ferry_mpi_halo_options *` and a `ferry_mpi_halo **`. */
#define ferry_mpi_halo_create(ranks, view, ...) \
    ferry_mpi_halo_create_(ranks, FERRY_ANY_VIEW_(view), __VA_ARGS__)
FERRY_API void ferry_mpi_halo_destroy(ferry_mpi_halo *halo);

/* Sends the faces of a view. Kernels that leave its ghosts alone may run before the finish. */
#define ferry_mpi_halo_start(halo, view) \
    (FERRY_WRITABLE_(view), ferry_mpi_halo_start_(halo, FERRY_ANY_VIEW_(view)))

/* Completes the messages, and queues filling that view's ghosts. */
FERRY_API ferry_status ferry_mpi_halo_finish(ferry_mpi_halo *halo);

FERRY_API ferry_status ferry_mpi_halo_create_(ferry_mpi_ranks *ranks, ferry_any_view_ view,
                                              const ferry_mpi_halo_options *options,
                                              ferry_mpi_halo **halo);
FERRY_API ferry_status ferry_mpi_halo_start_(ferry_mpi_halo *halo, ferry_any_view_ view);

FERRY_END_C_

#endif
