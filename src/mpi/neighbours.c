/* A rank knows whose elements of x it needs, but not who needs its own. */
#include "mpi/matrix.h"

#include "runtime/types.h"

#include <sched.h>
#include <stdlib.h>

typedef struct {
    int32_t *wanted, *owed; /* elements, by rank */
    int32_t *places;        /* of the ghosts, among their owners' elements */
    MPI_Request *requests;
    ferry_mpi_neighbour *lists; /* the sizes of the messages that carry `places` */
} meeting;

static ferry_status find_owners(const ferry_mpi_matrix *matrix, const matrix_setup *setup,
                                meeting *m)
{
    int ranks = matrix->ranks->count, owner = 0;
    FERRY_TRY(HOST_NEW(&m->wanted, ranks));
    FERRY_TRY(HOST_NEW(&m->owed, ranks));
    FERRY_TRY(HOST_NEW(&m->places, matrix->remote.cols));
    FERRY_TRY(ferry_mpi_allocate(&m->requests, ranks, sizeof(MPI_Request)));
    for (ferry_index ghost = 0; ghost < matrix->remote.cols; ghost++) {
        while (setup->ghosts[ghost] >= setup->first_cols[owner + 1])
            owner++;
        m->wanted[owner]++;
        m->places[ghost] = (int32_t)(setup->ghosts[ghost] - setup->first_cols[owner]);
    }
    return FERRY_OK;
}

static ferry_status receive_any_count(const ferry_mpi_ranks *ranks, meeting *m)
{
    int has_come;
    MPI_Status letter;
    TRY_MPI(MPI_Iprobe, MPI_ANY_SOURCE, REQUEST_TAG, ranks->communicator, &has_come, &letter);
    if (!has_come) {
        sched_yield();
        return FERRY_OK;
    }
    return CALL_MPI(MPI_Recv, &m->owed[letter.MPI_SOURCE], 1, MPI_INT32_T, letter.MPI_SOURCE,
                    REQUEST_TAG, ranks->communicator, MPI_STATUS_IGNORE);
}

static ferry_status receive_counts_until(const ferry_mpi_ranks *ranks, meeting *m,
                                         MPI_Request *request)
{
    for (int is_done = false; !is_done;) {
        FERRY_TRY(receive_any_count(ranks, m));
        TRY_MPI(MPI_Test, request, &is_done, MPI_STATUS_IGNORE);
    }
    return FERRY_OK;
}

/* A rank enters the barrier once its own counts have been received, so when the barrier ends, all
 * have. Only neighbours get a message. */
static ferry_status announce_counts(const ferry_mpi_ranks *ranks, meeting *m)
{
    int sent = 0;
    for (int rank = 0; rank < ranks->count; rank++) {
        if (m->wanted[rank] > 0)
            TRY_MPI(MPI_Issend, &m->wanted[rank], 1, MPI_INT32_T, rank, REQUEST_TAG,
                    ranks->communicator, &m->requests[sent++]);
    }
    for (int k = 0; k < sent; k++)
        FERRY_TRY(receive_counts_until(ranks, m, &m->requests[k]));
    MPI_Request barrier;
    TRY_MPI(MPI_Ibarrier, ranks->communicator, &barrier);
    return receive_counts_until(ranks, m, &barrier);
}

static ferry_status list_neighbours(ferry_mpi_matrix *matrix, matrix_setup *setup, meeting *m)
{
    exchange *ghosts = &matrix->ghosts;
    int count = 0;
    for (int rank = 0; rank < matrix->ranks->count; rank++)
        count += m->wanted[rank] > 0 || m->owed[rank] > 0;
    FERRY_TRY(HOST_NEW(&ghosts->neighbours, count));
    FERRY_TRY(HOST_NEW(&m->lists, count));
    size_t bytes = ferry_type_bytes(matrix->type);
    for (int rank = 0; rank < matrix->ranks->count; rank++) {
        size_t wanted = (size_t)m->wanted[rank], owed = (size_t)m->owed[rank];
        if (wanted == 0 && owed == 0)
            continue;
        m->lists[ghosts->count] =
            (ferry_mpi_neighbour){rank, wanted * sizeof(int32_t), owed * sizeof(int32_t)};
        ghosts->neighbours[ghosts->count++] =
            (ferry_mpi_neighbour){rank, owed * bytes, wanted * bytes};
        setup->sent_count += m->owed[rank];
    }
    return HOST_NEW(&setup->sent, setup->sent_count);
}

ferry_status ferry_mpi_meet_neighbours(ferry_mpi_matrix *matrix, ferry_status status,
                                       matrix_setup *setup)
{
    ferry_mpi_ranks *ranks = matrix->ranks;
    meeting m = {0};
    ATTEMPT(status, find_owners(matrix, setup, &m));
    AGREE(status, ferry_mpi_settle(ranks, status));
    if (status == FERRY_OK) {
        status = announce_counts(ranks, &m);
        ATTEMPT(status, list_neighbours(matrix, setup, &m));
        status =
            ferry_mpi_swap(ranks, status, m.lists, matrix->ghosts.count, m.places, setup->sent);
    }
    free(m.wanted);
    free(m.owed);
    free(m.places);
    free(m.requests);
    free(m.lists);
    return status;
}
