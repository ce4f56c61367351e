/* Gives a rank its share of the node's cores. */
#include "mpi/cpu_shares.h"
#include "mpi/node.h"

#include <errno.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_any_set(const char *const *variables)
{
    for (; *variables; variables++) {
        const char *value = getenv(*variables);
        if (value && *value)
            return true;
    }
    return false;
}
#define IS_ANY_SET(...) is_any_set((const char *const[]){__VA_ARGS__, NULL})

/* Unasked, Open MPI 4 binds each of one or two ranks to a single core. A command between it and
 * this program, such as numactl, may have been the user's own choice. */
static bool is_bound_by_default(MPI_Comm communicator)
{
    const char *command = getenv("OMPI_COMMAND");
    int count = 0;
    MPI_Comm_size(communicator, &count);
    return IS_ANY_SET("OMPI_MCA_orte_bound_at_launch") &&
           !IS_ANY_SET("OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_cpu_set",
                       "OMPI_MCA_hwloc_base_cpu_list", "OMPI_MCA_hwloc_base_bind_to_core",
                       "OMPI_MCA_hwloc_base_bind_to_socket", "OMPI_MCA_rmaps_base_mapping_policy",
                       "OMPI_MCA_rmaps_base_cpus_per_rank", "OMPI_MCA_orte_rankfile") &&
           count == ferry_mpi_launcher_number("OMPI_COMM_WORLD_SIZE") && command &&
           strcmp(command, program_invocation_short_name) == 0;
}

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
    if (may_choose && is_bound_by_default(communicator))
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
