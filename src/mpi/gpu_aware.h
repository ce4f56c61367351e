#ifndef FERRY_MPI_GPU_AWARE_H
#define FERRY_MPI_GPU_AWARE_H

#include <ferry/queue.h>

/* Whether this MPI says that it takes the device memory of a backend. */
bool ferry_mpi_is_gpu_aware(const char *backend);

/* Decides whether MPI gets pointers to the memory of the queue's device, and prepares for that. */
ferry_status ferry_mpi_choose_path(ferry_queue *queue, bool *is_direct);

#endif
