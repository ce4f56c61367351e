/* Talking to all ranks, and waiting without keeping a core from a rank that has work. */
#ifndef FERRY_MPI_COLLECTIVE_H
#define FERRY_MPI_COLLECTIVE_H

#include "mpi_hooks.h"

#include <ferry/mpi.h>

/* The status for what an MPI call returned. */
ferry_status ferry_mpi_check(int code, const char *call);
#define CALL_MPI(call, ...) ferry_mpi_check(call(__VA_ARGS__), #call)
#define TRY_MPI(call, ...) FERRY_TRY(CALL_MPI(call, __VA_ARGS__))

/* Completes messages. It never sleeps, since a large one moves only while both ranks poll. */
ferry_status ferry_mpi_await_messages(MPI_Request *requests, int count);

/* Makes a nonblocking collective call, given all its arguments but the request, and completes it.
 */
#define TRY_COLLECTIVE(call, ...)             \
    do {                                      \
        MPI_Request request;                  \
        TRY_MPI(call, __VA_ARGS__, &request); \
        FERRY_TRY(ferry_mpi_await(&request)); \
    } while (0)

/* Refuses a communicator that cannot carry an agreement, or MPI that is not running. */
ferry_status ferry_mpi_require_communicator(MPI_Comm communicator);

/* FERRY_OK, or a refusal of the argument of that name. */
static inline ferry_status ferry_mpi_require(const void *pointer, const char *call,
                                             const char *name)
{
    if (pointer)
        return FERRY_OK;
    ferry_fail(FERRY_ERROR_ARGUMENT, "%s: %s is NULL", call, name);
    return FERRY_ERROR_ARGUMENT;
}
#define REQUIRED(pointer) ferry_mpi_require(pointer, __func__, #pointer)

/* Zeroed host memory, for free() to free. It is not NULL for a count of 0. */
ferry_status ferry_mpi_allocate(void *pointer_address, ferry_index count, size_t element_bytes);
#define HOST_NEW(pointer_address, count) \
    ferry_mpi_allocate(pointer_address, count, sizeof **(pointer_address))

/* Makes the call unless `status` already holds a failure. A rank that fails cannot just return:
 * the others would wait for it at their next agreement. */
#define ATTEMPT(status, call) ((status) = (status) ? (status) : (call))

/* Sets `status` to that of an agreement, in a way that shows that a failure stays one. */
#define AGREE(status, agreement) ((status) = failure_of_either(agreement, status))
static inline ferry_status failure_of_either(ferry_status first, ferry_status second)
{
    return first != FERRY_OK ? first : second;
}

#endif
