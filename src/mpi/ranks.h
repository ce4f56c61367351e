/* The inside of a ferry_mpi_ranks. */
#ifndef FERRY_MPI_RANKS_H
#define FERRY_MPI_RANKS_H

#include "mpi/collective.h"

struct ferry_mpi_ranks {
    MPI_Comm communicator;
    int own, count;
    ferry_queue *queue;
    ferry_queue
        *uploads;      /* brings messages to the device beside its work; NULL if they go direct */
    ferry_status kept; /* the first failure that the others have yet to learn of */
    char kept_message[4096];
};

/* Keeps a failure for the next agreement. */
void ferry_mpi_keep(ferry_mpi_ranks *ranks, ferry_status status);

/* As ferry_mpi_agree, where a kept failure comes before `status`. */
ferry_status ferry_mpi_settle(ferry_mpi_ranks *ranks, ferry_status status);

enum { MAX_COMBINED = 20 };

/* Settles, and in the same step replaces each value by the ranks' sum or lowest. */
ferry_status ferry_mpi_combine(ferry_mpi_ranks *ranks, ferry_status status, bool lowest,
                               double *values, int count);

/* Settles, and refuses values that differ among the ranks. `what` names them. */
ferry_status ferry_mpi_require_same(ferry_mpi_ranks *ranks, ferry_status status, const char *what,
                                    const double *values, int count);

#endif
