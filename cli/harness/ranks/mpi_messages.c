/* An error of MPI's own on MPI_COMM_WORLD ends the job, as it does by default. */
#include "mpi_transport.h"

#include "harness/harness.h"
#include "harness/interrupt.h"
#include "ranks.h"
#include "terminal/terminal.h"

#include <ferry/mpi.h>

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { RUN_TAG, FAILURE_TAG };
enum { NAP_MICROSECONDS = 1000 };

static bool completes_within(MPI_Request *request, double seconds)
{
    int is_done = 0;
    for (double end = MPI_Wtime() + seconds; !is_done && MPI_Wtime() < end;) {
        usleep(NAP_MICROSECONDS);
        MPI_Test(request, &is_done, MPI_STATUS_IGNORE);
    }
    return is_done;
}

/* The others may be busy for minutes, as with a large file. Of the ranks that have failed and
 * cannot wait that long, only the lowest speaks: each silences those above it. */
static void await_or_abort(ferry_status status, MPI_Request *meeting)
{
    if (completes_within(meeting, PATIENCE_SECONDS / 2.0))
        return;
    for (int rank = own_rank() + 1; rank < rank_count(); rank++)
        MPI_Send(NULL, 0, MPI_BYTE, rank, FAILURE_TAG, MPI_COMM_WORLD);
    if (completes_within(meeting, PATIENCE_SECONDS / 2.0))
        return;
    int is_silenced, length;
    MPI_Iprobe(MPI_ANY_SOURCE, FAILURE_TAG, MPI_COMM_WORLD, &is_silenced, MPI_STATUS_IGNORE);
    if (is_silenced)
        return;
    char host[MPI_MAX_PROCESSOR_NAME] = "";
    MPI_Get_processor_name(host, &length);
    print_error_message("rank %d on %s: %s", own_rank(), host, ferry_error());
    /* A launcher may drop output that it has yet to pass on. */
    usleep(100 * NAP_MICROSECONDS);
    MPI_Abort(MPI_COMM_WORLD,
              is_interrupted() ? EXIT_SIGNAL + noted_signal() : exit_status_of(status));
}

static void meet(ferry_status status, double *values, int count)
{
    MPI_Request meeting;
    MPI_Iallreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_MIN, MPI_COMM_WORLD, &meeting);
    if (status != FERRY_OK)
        await_or_abort(status, &meeting);
    ferry_mpi_await(&meeting);
}

static ferry_status agree(ferry_status status)
{
    return ferry_mpi_agree(MPI_COMM_WORLD, status);
}

static ferry_status combine(combination how, double *values, int count)
{
    MPI_Op operation = how == RANKS_SUM ? MPI_SUM : how == RANKS_LOWEST ? MPI_MIN : MPI_MAX;
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, operation, MPI_COMM_WORLD, &request);
    return ferry_mpi_await(&request);
}

/* Another rank's pointers mean nothing here. */
typedef struct {
    array_run held, wanted;
} claim;

static ferry_status swap_runs(claim own, size_t element_bytes, claim *all, MPI_Request *requests)
{
    MPI_Iallgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, MPI_COMM_WORLD, requests);
    FERRY_TRY(ferry_mpi_await(requests));
    MPI_Datatype element;
    MPI_Type_contiguous((int)element_bytes, MPI_BYTE, &element);
    MPI_Type_commit(&element);
    int posted = 0;
    for (int rank = 0; rank < rank_count(); rank++) {
        array_run in = common_run(own.wanted, all[rank].held, element_bytes);
        array_run out = common_run(own.held, all[rank].wanted, element_bytes);
        if (in.count)
            MPI_Irecv(in.elements, (int)in.count, element, rank, RUN_TAG, MPI_COMM_WORLD,
                      &requests[posted++]);
        if (out.count)
            MPI_Isend(out.elements, (int)out.count, element, rank, RUN_TAG, MPI_COMM_WORLD,
                      &requests[posted++]);
    }
    MPI_Type_free(&element);
    for (int k = 0; k < posted; k++)
        MPI_Wait(&requests[k], MPI_STATUS_IGNORE);
    return FERRY_OK;
}

static ferry_status fetch(array_run held, array_run wanted, size_t element_bytes)
{
    claim *all = calloc((size_t)rank_count(), sizeof *all);
    MPI_Request *requests = calloc(2 * (size_t)rank_count(), sizeof(MPI_Request));
    bool has_room = all && requests;
    ferry_status status = agree(has_room ? FERRY_OK : out_of_host_memory());
    if (has_room && status == FERRY_OK)
        status = swap_runs((claim){held, wanted}, element_bytes, all, requests);
    free(all);
    free(requests);
    return status;
}

static ferry_status count_on_node(uint64_t key, int *count)
{
    MPI_Comm node, alike;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_split(node, (int)(key % INT_MAX), 0, &alike);
    MPI_Comm_size(alike, count);
    MPI_Comm_free(&alike);
    MPI_Comm_free(&node);
    return FERRY_OK;
}

static ferry_status find_device(const char *name, const ferry_device **device)
{
    return ferry_mpi_find_device(MPI_COMM_WORLD, name, device);
}

void add_mpi_messages(transport *link)
{
    MPI_Comm_rank(MPI_COMM_WORLD, &link->own);
    MPI_Comm_size(MPI_COMM_WORLD, &link->count);
    link->meet = meet;
    link->agree = agree;
    link->combine = combine;
    link->fetch = fetch;
    link->count_on_node = count_on_node;
    link->find_device = find_device;
}
