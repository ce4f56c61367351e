/* Unasked, Open MPI binds a rank to a single core, or to one package. */
#ifndef FERRY_MPI_DEFAULT_BINDING_H
#define FERRY_MPI_DEFAULT_BINDING_H

#include "mpi/collective.h"

/* Whether this rank's binding is that one, and no choice of the user's. All ranks call it. */
ferry_status ferry_mpi_is_bound_by_default(MPI_Comm communicator, bool *answer);

#endif
