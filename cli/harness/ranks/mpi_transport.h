/* The transport of ferry-mpi. */
#ifndef CLI_HARNESS_RANKS_MPI_TRANSPORT_H
#define CLI_HARNESS_RANKS_MPI_TRANSPORT_H

#include "transport.h"

/* Each fills in its part. MPI must be running. */
void add_mpi_messages(transport *link);
void add_mpi_matrices(transport *link);

#endif
