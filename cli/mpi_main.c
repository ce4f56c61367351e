/* ferry-mpi: the command for many ranks. Under a name with "spatter" in it, it is that workload. */
#include "commands/on_ranks.h"
#include "harness/ranks/mpi_transport.h"

#include <ferry/mpi.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Under another MPI's launcher, each process would take itself for the only rank. */
static ferry_status require_own_launcher(int count)
{
    static const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++) {
        const char *size = getenv(sizes[k]);
        long started = size ? strtol(size, NULL, 10) : 0;
        if (count == 1 && started > 1)
            return ferry_fail(FERRY_ERROR_ARGUMENT,
                              "%s is %ld, but MPI sees one rank: use the launcher of the MPI that "
                              "ferry-mpi was built with",
                              sizes[k], started);
    }
    return FERRY_OK;
}

int main(int argc, char **argv)
{
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    static transport link;
    add_mpi_messages(&link);
    add_mpi_matrices(&link);
    ferry_status status = require_own_launcher(link.count);
    if (status == FERRY_OK)
        status = ferry_mpi_share_cores(MPI_COMM_WORLD);
    int exit_status = strstr(program_invocation_short_name, "spatter")
                          ? run_on_ranks(&link, status, "spatter", argc, argv)
                          : run_on_ranks(&link, status, argv[1], argc - 1, argv + 1);
    MPI_Finalize();
    return exit_status;
}
