/* The ranks that share a node. */
#ifndef FERRY_MPI_NODE_H
#define FERRY_MPI_NODE_H

#include "mpi/collective.h"

typedef struct {
    int own, count;
    void *records; /* one from each, for the caller to free */
} node_records;

/* Collects a record from each rank of this one's node. All ranks of the communicator call it. */
ferry_status ferry_mpi_gather_on_node(MPI_Comm communicator, const void *record, int bytes,
                                      node_records *gathered);

/* A number of 0 or more that the launcher left in the environment, or -1. */
int ferry_mpi_launcher_number(const char *variable);

/* Whether any of the variables, which end with NULL, has a value. */
bool ferry_mpi_is_any_set(const char *const *variables);
#define IS_ANY_SET(...) ferry_mpi_is_any_set((const char *const[]){__VA_ARGS__, NULL})

#endif
