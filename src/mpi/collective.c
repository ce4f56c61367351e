#include "mpi/collective.h"

#include "runtime/status.h"

#include <ctype.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* In seconds. A nap is a small share of the wait so far, which bounds what it can cost. */
static const double SPINNING = 5e-6, WAKEFUL = 2e-3, NAP_SHARE = 1.0 / 32, LONGEST_NAP = 1e-3;

ferry_status ferry_mpi_check(int code, const char *call)
{
    if (code == MPI_SUCCESS)
        return FERRY_OK;
    char text[MPI_MAX_ERROR_STRING] = "";
    int length;
    MPI_Error_string(code, text, &length);
    return ferry_fail(FERRY_ERROR_DEVICE, "%s failed: %s", call, text);
}

static ferry_status await(MPI_Request *request, bool may_sleep)
{
    for (double start = MPI_Wtime();;) {
        int is_done;
        TRY_MPI(MPI_Test, request, &is_done, MPI_STATUS_IGNORE);
        if (is_done)
            return FERRY_OK;
        double waited = MPI_Wtime() - start;
        if (may_sleep && waited > WAKEFUL) {
            double nap = waited * NAP_SHARE < LONGEST_NAP ? waited * NAP_SHARE : LONGEST_NAP;
            nanosleep(&(struct timespec){.tv_nsec = (long)(nap * 1e9)}, NULL);
        } else if (waited > SPINNING) {
            sched_yield();
        }
    }
}

ferry_status ferry_mpi_await(MPI_Request *request)
{
    FERRY_TRY(REQUIRED(request));
    return await(request, true);
}

ferry_status ferry_mpi_await_messages(MPI_Request *requests, int count)
{
    ferry_status first = FERRY_OK;
    for (int k = 0; k < count; k++) {
        ferry_status status = await(&requests[k], false);
        ATTEMPT(first, status);
    }
    return first;
}

ferry_status ferry_mpi_require_communicator(MPI_Comm communicator)
{
    int has_begun, has_ended, joins_two_groups;
    MPI_Initialized(&has_begun);
    MPI_Finalized(&has_ended);
    if (!has_begun || has_ended)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%s",
                          has_ended ? "MPI_Finalize has been called" : "call MPI_Init first");
    if (communicator == MPI_COMM_NULL)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the communicator is MPI_COMM_NULL");
    TRY_MPI(MPI_Comm_test_inter, communicator, &joins_two_groups);
    if (joins_two_groups)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the communicator is an intercommunicator");
    return FERRY_OK;
}

ferry_status ferry_mpi_allocate(void *pointer_address, ferry_index count, size_t element_bytes)
{
    void *array = calloc((size_t)count + 1, element_bytes);
    memcpy(pointer_address, &array, sizeof array);
    if (!array)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "the host has no memory for %zu elements of %zu bytes", (size_t)count,
                          element_bytes);
    return FERRY_OK;
}

typedef struct {
    ferry_status status;
    char message[FERRY_MESSAGE_BYTES];
} failure;

/* One that has been agreed on before keeps the rank that it came from. */
static void describe(failure *own, int rank)
{
    const char *cause = ferry_error();
    char host[MPI_MAX_PROCESSOR_NAME] = "";
    int length;
    MPI_Get_processor_name(host, &length);
    if (strncmp(cause, "rank ", 5) == 0 && isdigit((unsigned char)cause[5]))
        snprintf(own->message, sizeof own->message, "%s", cause);
    else
        snprintf(own->message, sizeof own->message, "rank %d on %s: %s", rank, host, cause);
}

ferry_status ferry_mpi_agree(MPI_Comm communicator, ferry_status status)
{
    FERRY_TRY(ferry_mpi_require_communicator(communicator));
    int rank, count, first;
    TRY_MPI(MPI_Comm_rank, communicator, &rank);
    TRY_MPI(MPI_Comm_size, communicator, &count);
    int own = status == FERRY_OK ? count : rank;
    TRY_COLLECTIVE(MPI_Iallreduce, &own, &first, 1, MPI_INT, MPI_MIN, communicator);
    if (first == count)
        return FERRY_OK;
    failure found = {.status = status};
    if (rank == first)
        describe(&found, rank);
    TRY_COLLECTIVE(MPI_Ibcast, &found, sizeof found, MPI_BYTE, first, communicator);
    return ferry_fail(found.status, "%s", found.message);
}
