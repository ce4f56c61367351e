/* What libferry exports for libferry-mpi alone. The two are always of one release. */
#ifndef FERRY_MPI_HOOKS_H
#define FERRY_MPI_HOOKS_H

#include <ferry/cg.h>

/* Refuses an array that leaves its allocation, or that the queue's kernels cannot reach. A NULL
 * queue stands for the host. */
FERRY_API ferry_status ferry_require_array_(ferry_queue *queue, const char *role, const void *array,
                                            size_t bytes);

/* For a call on an object of the queue's, which can be neither recorded nor rehearsed. Fails if the
 * calling thread is doing either. */
FERRY_API ferry_status ferry_require_real_run_(ferry_queue *queue, const char *call);

/* The same for a call that reports its failure later. The recording then fails at its end. */
FERRY_API ferry_status ferry_refuse_exchange_(ferry_queue *queue, const char *call);

/* How libferry-mpi spreads a solver over ranks. All ranks make each of these calls. */
typedef struct ferry_cg_ranks_ {
    void *matrix;
    int count;
    ferry_index first_row;
    /* y = A x. A failure is kept for the next `combine`. */
    void (*multiply)(void *matrix, const void *x, void *y);
    /* Replaces each value by the ranks' sum or lowest, and gives all of them one status. */
    ferry_status (*combine)(void *matrix, ferry_status status, bool lowest, double *values,
                            int count);
} ferry_cg_ranks_;

/* `plan` holds this rank's rows and the same columns. It calls neither of the two functions. */
FERRY_API ferry_status ferry_cg_create_on_ranks_(ferry_spmv_plan *plan,
                                                 const ferry_cg_ranks_ *ranks,
                                                 const ferry_cg_options *options,
                                                 ferry_cg **solver);

#endif
