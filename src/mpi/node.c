#include "mpi/node.h"

#include <limits.h>
#include <stdlib.h>

static ferry_status collect(MPI_Comm node, const void *record, int bytes, node_census *census)
{
    TRY_MPI(MPI_Comm_rank, node, &census->own);
    TRY_MPI(MPI_Comm_size, node, &census->count);
    FERRY_TRY(
        ferry_mpi_agree(node, ferry_mpi_allocate(&census->records, census->count, (size_t)bytes)));
    TRY_COLLECTIVE(MPI_Iallgather, record, bytes, MPI_BYTE, census->records, bytes, MPI_BYTE, node);
    return FERRY_OK;
}

ferry_status ferry_mpi_take_census(MPI_Comm communicator, const void *record, int bytes,
                                   node_census *census)
{
    *census = (node_census){0};
    /* MPI spins in the split, so ranks that are early wait here. */
    FERRY_TRY(ferry_mpi_agree(communicator, FERRY_OK));
    MPI_Comm node;
    TRY_MPI(MPI_Comm_split_type, communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    ferry_status status = ferry_mpi_agree(communicator, collect(node, record, bytes, census));
    MPI_Comm_free(&node);
    if (status != FERRY_OK)
        free(census->records);
    return status;
}

int ferry_mpi_launcher_number(const char *variable)
{
    const char *text = getenv(variable);
    if (!text || !*text)
        return -1;
    char *end;
    long number = strtol(text, &end, 10);
    return *end || number < 0 || number > INT_MAX ? -1 : (int)number;
}
