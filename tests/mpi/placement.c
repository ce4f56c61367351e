/* Ranks' cores and devices, and the way that their messages take. All ranks are on one node. */
#include "mpi/gpu_aware.h"
#include "mpi/suite.h"
#include "mpi_hooks.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void ranks_share_the_cores(void)
{
    if (getenv("OMP_PROC_BIND") || getenv("OMP_PLACES")) {
        puts("skipped: the sharing of cores, since OpenMP is told how to bind");
        return;
    }
    cpu_set_t own, launcher, covered;
    CHECK(sched_getaffinity(0, sizeof own, &own) == 0);
    CHECK(sched_getaffinity(getppid(), sizeof launcher, &launcher) == 0);
    MPI_Allreduce(&own, &covered, sizeof own, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD);
    int threads = ferry_queue_device(queue)->compute_units, all, cpus = CPU_COUNT(&covered);
    MPI_Allreduce(&threads, &all, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CPU_AND(&covered, &covered, &launcher);
    CHECK(CPU_EQUAL(&covered, &launcher));
    const char *wish = getenv("OMP_NUM_THREADS");
    if (wish)
        CHECK(threads == strtol(wish, NULL, 10));
    else if (rank_count <= cpus)
        CHECK(all == cpus && threads == CPU_COUNT(&own));
    else
        CHECK(threads == 1);
}

static void expect_device(const char *name, int number)
{
    const ferry_device *got, *wanted;
    char full_name[16];
    snprintf(full_name, sizeof full_name, "mock:%d", number);
    OK(ferry_mpi_find_device(MPI_COMM_WORLD, name, &got));
    OK(ferry_find_device(full_name, &wanted));
    CHECK(got == wanted);
}

static void set_slurm_rank(int rank)
{
    char text[16];
    snprintf(text, sizeof text, "%d", rank);
    setenv("SLURM_LOCALID", text, true);
}

static void ranks_take_the_gpus_in_turn(void)
{
    static const int gpus[] = {0, 2, 3};
    /* With more ranks than cores, Open MPI 5 numbers a node's ranks in another order. */
    const char *given = getenv("OMPI_COMM_WORLD_LOCAL_RANK");
    const int local_rank = given ? (int)strtol(given, NULL, 10) : own_rank;
    const ferry_device *device;
    OK(ferry_mpi_find_device(MPI_COMM_WORLD, "serial", &device));
    CHECK(strcmp(device->name, "serial") == 0);
    OK(ferry_mpi_find_device(MPI_COMM_SELF, "mock", &device));
    CHECK((strcmp(device->name, "mock") == 0) == (local_rank % 3 == 0));
    expect_device("mock", gpus[local_rank % 3]);
    expect_device("mock:0", 0);
    setenv("FERRY_DEVICE", "mock:3", true);
    expect_device(NULL, 3);
    setenv("FERRY_DEVICE", "mock", true);
    expect_device("auto", gpus[local_rank % 3]);
    unsetenv("FERRY_DEVICE");

    unsetenv("OMPI_COMM_WORLD_LOCAL_RANK");
    unsetenv("MPI_LOCALRANKID");
    set_slurm_rank(own_rank + 1);
    expect_device("mock", gpus[(own_rank + 1) % 3]);
    set_slurm_rank(0); /* as the ranks of an mpirun inherit it from a batch script */
    expect_device("mock", gpus[own_rank % 3]);
}

static void gpu_support_is_detected(void)
{
    CHECK(!ferry_mpi_is_gpu_aware("hip"));
    claims_gpu_support = true;
    CHECK(ferry_mpi_is_gpu_aware("hip") && !ferry_mpi_is_gpu_aware("opencl"));
    claims_gpu_support = false;
}

static void messages_take_the_path_that_was_chosen(bool is_direct)
{
    ferry_queue *usual_queue = queue;
    ferry_mpi_ranks *usual_world = world;
    setenv("FERRY_MPI_DIRECT", is_direct ? "1" : "", true);
    OK(ferry_open("mock", &queue));
    OK(ferry_mpi_ranks_create(MPI_COMM_WORLD, queue, &world));
    unsetenv("FERRY_MPI_DIRECT");
    test_system system = plan_system(grid_matrix(6));
    double sum;
    OK(ferry_mpi_spmv_f64(system.matrix, 1, system.x, 0, system.y));
    OK(ferry_mpi_dot_f64(world, system.own.rows, system.x, system.y, &sum));
    CHECK(sum == 24 && ferry_mpi_matrix_report(system.matrix)->is_direct == is_direct);
    if (rank_count > 1) {
        /* Only pinned memory is within the reach of both. */
        OK(ferry_require_array_(queue, "message", seen.last_sent, 1));
        CHECK((ferry_require_array_(NULL, "message", seen.last_sent, 1) != FERRY_OK) == is_direct);
    }
    free_system(&system);
    ferry_mpi_ranks_destroy(world);
    OK(ferry_close(queue));
    queue = usual_queue;
    world = usual_world;
}

void test_placement(void)
{
    ranks_share_the_cores();
    gpu_support_is_detected();
    if (ferry_probe_backend("mock") != FERRY_OK) {
        puts("skipped: several GPUs, since FERRY_PLUGINS does not name mock-gpus.so");
        return;
    }
    ranks_take_the_gpus_in_turn();
    messages_take_the_path_that_was_chosen(false);
    messages_take_the_path_that_was_chosen(true);
}
