#include "mpi/exchange.h"

#include <ferry/memory.h>

#include <limits.h>
#include <stdlib.h>

static ferry_status measure(exchange *messages)
{
    for (int n = 0; n < messages->count; n++) {
        ferry_mpi_neighbour other = messages->neighbours[n];
        if (other.sent_bytes > INT_MAX || other.received_bytes > INT_MAX)
            return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                              "a message between it and rank %d would have over %d bytes: use "
                              "more ranks",
                              other.rank, INT_MAX);
        messages->outgoing.bytes += other.sent_bytes;
        messages->incoming.bytes += other.received_bytes;
    }
    return ferry_mpi_allocate(&messages->requests, 2 * messages->count, sizeof(MPI_Request));
}

static ferry_status allocate(const ferry_mpi_ranks *ranks, message_buffer *buffer)
{
    ferry_queue *queue = ranks->queue;
    FERRY_TRY(FERRY_NEW(queue, &buffer->device, (ferry_index)buffer->bytes));
    if (!ranks->uploads)
        return FERRY_OK;
    ferry_space space =
        ferry_queue_device(queue)->has_pinned_memory ? FERRY_PINNED_MEMORY : FERRY_HOST_MEMORY;
    return FERRY_NEW_IN(queue, space, &buffer->host, (ferry_index)buffer->bytes);
}

ferry_status ferry_mpi_prepare_exchange(exchange *messages)
{
    FERRY_TRY(measure(messages));
    FERRY_TRY(allocate(messages->ranks, &messages->outgoing));
    return allocate(messages->ranks, &messages->incoming);
}

static void post_messages(exchange *messages, const char *outgoing, char *incoming)
{
    ferry_mpi_ranks *ranks = messages->ranks;
    for (int k = 0; k < 2 * messages->count; k++)
        messages->requests[k] = MPI_REQUEST_NULL;
    size_t place = messages->incoming.bytes;
    for (int n = messages->count - 1; n >= 0; n--) {
        ferry_mpi_neighbour other = messages->neighbours[n];
        place -= other.received_bytes;
        if (other.received_bytes > 0)
            ferry_mpi_keep(ranks, CALL_MPI(MPI_Irecv, incoming + place, (int)other.received_bytes,
                                           MPI_BYTE, other.rank, DATA_TAG, ranks->communicator,
                                           &messages->requests[messages->posted++]));
    }
    for (int n = 0; n < messages->count; n++) {
        ferry_mpi_neighbour other = messages->neighbours[n];
        if (other.sent_bytes > 0)
            ferry_mpi_keep(ranks, CALL_MPI(MPI_Isend, outgoing + place, (int)other.sent_bytes,
                                           MPI_BYTE, other.rank, DATA_TAG, ranks->communicator,
                                           &messages->requests[messages->posted++]));
        place += other.sent_bytes;
    }
}

static void complete_messages(exchange *messages)
{
    ferry_mpi_keep(messages->ranks, ferry_mpi_await_messages(messages->requests, messages->posted));
    messages->posted = 0;
}

void ferry_mpi_release_exchange(exchange *messages)
{
    complete_messages(messages);
    void *arrays[] = {messages->outgoing.device, messages->outgoing.host, messages->incoming.device,
                      messages->incoming.host};
    for (size_t a = 0; a < sizeof arrays / sizeof *arrays; a++)
        ferry_free(messages->ranks->queue, arrays[a]);
    free(messages->requests);
    free(messages->neighbours);
}

void ferry_mpi_start_exchange(exchange *messages)
{
    ferry_mpi_ranks *ranks = messages->ranks;
    message_buffer out = messages->outgoing, in = messages->incoming;
    if (messages->count == 0)
        return;
    /* Either way the kernels that read the last messages have ended too. */
    ferry_mpi_keep(ranks, out.host ? ferry_copy(ranks->queue, out.host, out.device, out.bytes)
                                   : ferry_wait(ranks->queue));
    post_messages(messages, out.host ? out.host : out.device, in.host ? in.host : in.device);
}

void ferry_mpi_finish_exchange(exchange *messages)
{
    ferry_mpi_ranks *ranks = messages->ranks;
    message_buffer in = messages->incoming;
    complete_messages(messages);
    if (in.host)
        ferry_mpi_keep(ranks, ferry_copy(ranks->uploads, in.device, in.host, in.bytes));
}

ferry_status ferry_mpi_swap(ferry_mpi_ranks *ranks, ferry_status status,
                            ferry_mpi_neighbour *neighbours, int count, void *outgoing,
                            void *incoming)
{
    exchange messages = {.ranks = ranks, .count = count, .neighbours = neighbours};
    ATTEMPT(status, measure(&messages));
    AGREE(status, ferry_mpi_settle(ranks, status));
    if (status == FERRY_OK) {
        post_messages(&messages, outgoing, incoming);
        complete_messages(&messages);
        status = ferry_mpi_settle(ranks, FERRY_OK);
    }
    free(messages.requests);
    return status;
}
