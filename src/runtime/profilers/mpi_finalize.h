/* Runs a function as MPI ends. libferry links no MPI, so it uses the one that a tool has. */
#ifndef FERRY_RUNTIME_MPI_FINALIZE_H
#define FERRY_RUNTIME_MPI_FINALIZE_H

#include <stdbool.h>

/* False unless `library` links Open MPI or one of MPICH's family. */
bool ferry_find_mpi_of(void *library);

/* Has MPI_Finalize call `last_words` while MPI still works. False if it is too early, or the
 * calling thread may not use MPI. */
bool ferry_call_as_mpi_ends(void (*last_words)(void));

#endif
