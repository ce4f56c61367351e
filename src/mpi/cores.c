/* Gives a rank its share of the node's cores. */
#include "mpi/cpu_shares.h"
#include "mpi/default_binding.h"
#include "mpi/node.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The number that starts one of Linux's files about a CPU. */
static int read_topology(size_t cpu, const char *name, int otherwise)
{
    char path[96], text[16] = "";
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%zu/topology/%s", cpu, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return otherwise;
    long number = fgets(text, sizeof text, file) ? strtol(text, NULL, 10) : -1;
    fclose(file);
    return number >= 0 && number < CPU_SETSIZE ? (int)number : otherwise;
}

static void read_cores(const cpu_set_t *cpus, int cores[CPU_SETSIZE])
{
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, cpus))
            cores[cpu] = read_topology(cpu, "core_siblings_list", 0) * CPU_SETSIZE +
                         read_topology(cpu, "thread_siblings_list", (int)cpu);
    }
}

/* OpenMP's threads will inherit this one's CPUs. There may be more of them than the share has, by
 * the user's wish or because the device was asked about earlier: they then get the whole pool. */
static void take(const cpu_share *share)
{
    sched_setaffinity(0, sizeof share->own, &share->own);
    int threads = omp_get_max_threads();
    if (!IS_ANY_SET("OMP_NUM_THREADS"))
        omp_set_num_threads(share->threads);
    const ferry_device *device;
    if (ferry_find_device("openmp", &device) != FERRY_OK ||
        device->compute_units <= CPU_COUNT(&share->own))
        return;
    omp_set_num_threads(threads);
    sched_setaffinity(0, sizeof share->pool, &share->pool);
}

ferry_status ferry_mpi_share_cores(MPI_Comm communicator)
{
    FERRY_TRY(ferry_mpi_require_communicator(communicator));
    cpu_claim claim = {0};
    bool may_choose =
        sched_getaffinity(0, sizeof claim.bound, &claim.bound) == 0 &&
        !IS_ANY_SET("OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY");
    bool is_by_default;
    FERRY_TRY(ferry_mpi_is_bound_by_default(communicator, &is_by_default));
    if (may_choose && is_by_default)
        sched_getaffinity(getppid(), sizeof claim.allowed, &claim.allowed);
    CPU_OR(&claim.allowed, &claim.allowed, &claim.bound);
    node_records node;
    FERRY_TRY(ferry_mpi_gather_on_node(communicator, &claim, sizeof claim, &node));
    if (may_choose) {
        int cores[CPU_SETSIZE] = {0};
        read_cores(&claim.allowed, cores);
        cpu_share share = ferry_mpi_divide_cpus(node.records, node.count, node.own, cores);
        take(&share);
    }
    free(node.records);
    return FERRY_OK;
}
