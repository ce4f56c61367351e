/* test-mpi DEVICE runs the tests of libferry-mpi on the ranks that it is started with. */
#include "mpi/suite.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int own_rank, rank_count;
ferry_queue *queue;
ferry_mpi_ranks *world;
bool is_brief;

void give_up(const char *what, const char *detail, const char *file, int line)
{
    fprintf(stderr, "FAILED on rank %d, %s:%d: %s\n%s\n", own_rank, file, line, what, detail);
    MPI_Abort(MPI_COMM_WORLD, 1);
    abort();
}

bool is_refusal(ferry_status got, ferry_status wanted, int rank, const char *words)
{
    char start[32];
    size_t length = (size_t)snprintf(start, sizeof start, "rank %d on ", rank);
    return got == wanted && strstr(ferry_error(), words) &&
           (rank < 0 || strncmp(ferry_error(), start, length) == 0);
}

void *host_array(ferry_index count, size_t element_bytes)
{
    void *array = calloc((size_t)count + 1, element_bytes);
    CHECK(array);
    return array;
}

static void run(const char *name, void (*test)(void))
{
    test();
    OK(ferry_mpi_wait(world));
    if (own_rank == 0)
        printf("passed: %s\n", name);
}

int main(int argc, char **argv)
{
    if (!is_refusal(ferry_mpi_agree(MPI_COMM_WORLD, FERRY_OK), FERRY_ERROR_ARGUMENT, -1,
                    "MPI_Init"))
        return 1;
    int threading;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &own_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    CHECK(argc == 2 && rank_count <= MAX_RANKS);
    ferry_status status = ferry_mpi_open(MPI_COMM_WORLD, argv[1], &queue);
    if (status == FERRY_ERROR_NO_DEVICE && strcmp(argv[1], "opencl") == 0) {
        printf("skipped: %s\n", ferry_error());
        MPI_Finalize();
        return EXIT_SKIPPED;
    }
    OK(status);
    const ferry_device *device = ferry_queue_device(queue);
    is_brief = !full_tests() && (strcmp(argv[1], "check") == 0 || strcmp(argv[1], "opencl") == 0);
    OK(ferry_mpi_ranks_create(MPI_COMM_WORLD, queue, &world));
    if (strcmp(device->backend, "openmp") == 0)
        run("placement", test_placement);
    run("products", test_products);
    run("solves", test_solves);
    run("halos", test_halos);
    run("faults", test_faults);
    ferry_mpi_ranks_destroy(world);
    OK(ferry_close(queue));
    MPI_Finalize();
    return 0;
}
