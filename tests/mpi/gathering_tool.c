/* A Kokkos tool that gathers its report with MPI, and aborts if it ends inside a region, as
 * space-time-stack does. */
#include <mpi.h>

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int launches, open_regions;

void kokkosp_push_profile_region(const char *name)
{
    (void)name;
    open_regions++;
}

void kokkosp_pop_profile_region(void)
{
    open_regions--;
}

void kokkosp_begin_parallel_for(const char *label, uint32_t device, uint64_t *id)
{
    (void)label, (void)device;
    *id = (uint64_t)++launches;
}

void kokkosp_finalize_library(void)
{
    if (open_regions != 0)
        abort();
    int rank, fewest, ranks, one = 1;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Reduce(&launches, &fewest, 1, MPI_INT, MPI_MIN, 0, MPI_COMM_WORLD);
    MPI_Reduce(&one, &ranks, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("report of %d ranks, %s\n", ranks, fewest ? "all of which launched" : "some idle");
}
