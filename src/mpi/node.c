#include "mpi/node.h"

#include <limits.h>
#include <stdlib.h>

static ferry_status collect(MPI_Comm node, const void *record, int bytes, node_records *gathered)
{
    TRY_MPI(MPI_Comm_rank, node, &gathered->own);
    TRY_MPI(MPI_Comm_size, node, &gathered->count);
    FERRY_TRY(ferry_mpi_agree(
        node, ferry_mpi_allocate(&gathered->records, gathered->count, (size_t)bytes)));
    TRY_COLLECTIVE(MPI_Iallgather, record, bytes, MPI_BYTE, gathered->records, bytes, MPI_BYTE,
                   node);
    return FERRY_OK;
}

ferry_status ferry_mpi_gather_on_node(MPI_Comm communicator, const void *record, int bytes,
                                      node_records *gathered)
{
    *gathered = (node_records){0};
    /* MPI spins in the split, so ranks that are early wait here. */
    FERRY_TRY(ferry_mpi_agree(communicator, FERRY_OK));
    MPI_Comm node;
    TRY_MPI(MPI_Comm_split_type, communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    ferry_status status = ferry_mpi_agree(communicator, collect(node, record, bytes, gathered));
    MPI_Comm_free(&node);
    if (status != FERRY_OK)
        free(gathered->records);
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

bool ferry_mpi_is_any_set(const char *const *variables)
{
    for (; *variables; variables++) {
        const char *value = getenv(*variables);
        if (value && *value)
            return true;
    }
    return false;
}
