#include "mpi/ranks.h"

#include "mpi/gpu_aware.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ferry_mpi_keep(ferry_mpi_ranks *ranks, ferry_status status)
{
    if (status == FERRY_OK || ranks->kept != FERRY_OK)
        return;
    ranks->kept = status;
    snprintf(ranks->kept_message, sizeof ranks->kept_message, "%s", ferry_error());
}

ferry_status ferry_mpi_settle(ferry_mpi_ranks *ranks, ferry_status status)
{
    if (ranks->kept != FERRY_OK)
        status = ferry_fail(ranks->kept, "%s", ranks->kept_message);
    ranks->kept = FERRY_OK;
    return ferry_mpi_agree(ranks->communicator, status);
}

ferry_status ferry_mpi_combine(ferry_mpi_ranks *ranks, ferry_status status, bool lowest,
                               double *values, int count)
{
    double own[MAX_COMBINED + 1], all[MAX_COMBINED + 1];
    memcpy(own, values, (size_t)count * sizeof *own);
    own[count] = status || ranks->kept ? -1 : 0;
    TRY_COLLECTIVE(MPI_Iallreduce, own, all, count + 1, MPI_DOUBLE, lowest ? MPI_MIN : MPI_SUM,
                   ranks->communicator);
    memcpy(values, all, (size_t)count * sizeof *all);
    return all[count] < 0 ? ferry_mpi_settle(ranks, status) : FERRY_OK;
}

ferry_status ferry_mpi_require_same(ferry_mpi_ranks *ranks, ferry_status status, const char *what,
                                    const double *values, int count)
{
    double first[MAX_COMBINED];
    memcpy(first, values, (size_t)count * sizeof *first);
    TRY_COLLECTIVE(MPI_Ibcast, first, count, MPI_DOUBLE, 0, ranks->communicator);
    FERRY_TRY(ferry_mpi_settle(ranks, status));
    for (int k = 0; k < count; k++) {
        if (first[k] != values[k])
            status = ferry_fail(FERRY_ERROR_ARGUMENT, "%s is not the same as on rank 0", what);
    }
    return ferry_mpi_settle(ranks, status);
}

static ferry_status prepare(ferry_mpi_ranks *made, MPI_Comm communicator, ferry_queue *queue)
{
    made->communicator = MPI_COMM_NULL;
    made->queue = queue;
    TRY_MPI(MPI_Comm_rank, communicator, &made->own);
    TRY_MPI(MPI_Comm_size, communicator, &made->count);
    bool is_direct;
    FERRY_TRY(ferry_mpi_choose_path(queue, &is_direct));
    return is_direct ? FERRY_OK : ferry_open(ferry_queue_device(queue)->name, &made->uploads);
}

static ferry_status duplicate(MPI_Comm communicator, MPI_Comm *copy)
{
    TRY_COLLECTIVE(MPI_Comm_idup, communicator, copy);
    return CALL_MPI(MPI_Comm_set_errhandler, *copy, MPI_ERRORS_RETURN);
}

ferry_status ferry_mpi_ranks_create(MPI_Comm communicator, ferry_queue *queue,
                                    ferry_mpi_ranks **ranks)
{
    if (ranks)
        *ranks = NULL;
    FERRY_TRY(ferry_mpi_require_communicator(communicator));
    ferry_mpi_ranks *made = NULL;
    ferry_status status = REQUIRED(ranks);
    ATTEMPT(status, REQUIRED(queue));
    ATTEMPT(status, HOST_NEW(&made, 1));
    ATTEMPT(status, prepare(made, communicator, queue));
    AGREE(status, ferry_mpi_agree(communicator, status));
    ATTEMPT(status, ferry_mpi_agree(communicator, duplicate(communicator, &made->communicator)));
    if (status == FERRY_OK)
        *ranks = made;
    else
        ferry_mpi_ranks_destroy(made);
    return status;
}

void ferry_mpi_ranks_destroy(ferry_mpi_ranks *ranks)
{
    if (!ranks)
        return;
    int has_ended;
    MPI_Finalized(&has_ended);
    if (ranks->communicator != MPI_COMM_NULL && !has_ended)
        MPI_Comm_free(&ranks->communicator);
    ferry_close(ranks->uploads);
    free(ranks);
}

ferry_status ferry_mpi_wait(ferry_mpi_ranks *ranks)
{
    FERRY_TRY(REQUIRED(ranks));
    return ferry_mpi_settle(ranks, ferry_wait(ranks->queue));
}
