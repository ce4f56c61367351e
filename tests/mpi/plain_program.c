/* A user's program, which prints its threads. With an argument, a queue and a region of its own
 * last from before MPI starts until after it ends. */
#include <ferry/mpi.h>
#include <ferry/profile.h>

#include <stdio.h>

static ferry_status work(void)
{
    enum { COUNT = 1000 };
    ferry_queue *queue;
    double *x;
    FERRY_TRY(ferry_mpi_open(MPI_COMM_WORLD, "openmp", &queue));
    FERRY_TRY(FERRY_NEW(queue, &x, COUNT));
    FERRY_TRY(ferry_fill(queue, x, COUNT, &(double){1}, sizeof *x));
    printf("%d threads\n", ferry_queue_device(queue)->compute_units);
    FERRY_TRY(ferry_free(queue, x));
    return ferry_close(queue);
}

int main(int argc, char **argv)
{
    ferry_queue *early = NULL;
    if (argc > 1 && ferry_open("serial", &early) != FERRY_OK)
        return 1;
    if (early)
        ferry_push_region("all");
    MPI_Init(&argc, &argv);
    const ferry_status status = work();
    if (status != FERRY_OK)
        puts(ferry_error());
    MPI_Finalize();
    if (early)
        ferry_pop_region();
    return status != FERRY_OK || ferry_close(early) != FERRY_OK;
}
