/* Messages between neighbours, from and to device memory. */
#ifndef FERRY_MPI_EXCHANGE_H
#define FERRY_MPI_EXCHANGE_H

#include "mpi/ranks.h"

enum { DATA_TAG, REQUEST_TAG };

/* All messages of one direction, in the order of the neighbours and without gaps. */
typedef struct {
    char *device;
    char *host; /* NULL where MPI gets the device's */
    size_t bytes;
} message_buffer;

/* A rank may be listed several times. What it sends first then arrives at its last listing. */
typedef struct {
    ferry_mpi_ranks *ranks;
    int count;
    ferry_mpi_neighbour *neighbours; /* owned */
    message_buffer outgoing, incoming;
    MPI_Request *requests;
    int posted;
} exchange;

/* Makes the buffers, once the first three fields are set. */
ferry_status ferry_mpi_prepare_exchange(exchange *messages);
void ferry_mpi_release_exchange(exchange *messages);

/* Waits for the queue to fill `outgoing`, and starts the messages. Neighbours wait for them, so
 * these two go on after a failure, and keep it. */
void ferry_mpi_start_exchange(exchange *messages);

/* After this, kernels may read `incoming`. */
void ferry_mpi_finish_exchange(exchange *messages);

/* One exchange between arrays of the host's, for planning. It settles before and after. */
ferry_status ferry_mpi_swap(ferry_mpi_ranks *ranks, ferry_status status,
                            ferry_mpi_neighbour *neighbours, int count, void *outgoing,
                            void *incoming);

#endif
