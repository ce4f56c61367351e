#include "mpi/default_binding.h"

#include "mpi/node.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool starts_with_any(const char *word, const char *const *starts)
{
    while (*starts && strncmp(word, *starts, strlen(*starts)) != 0)
        starts++;
    return *starts;
}

/* Files of options and of parameters count too, since they may say anything. */
static bool places_ranks(const char *word)
{
    static const char *const options[] = {"bind",      "map-by", "cpu",  "rankfile", "rf",
                                          "slot-list", "app",    "tune", NULL};
    static const char *const parameters[] = {"hwloc_", "rmaps_", NULL};
    return starts_with_any(word + strspn(word, "-"), *word == '-' ? options : parameters);
}

/* Open MPI 5 leaves no trace of its options in the environment, so the launcher's own words are
 * read, up to the program's name. On its other nodes a daemon is the parent. */
static bool parent_is_plain_launcher(void)
{
    char path[32], *word = NULL;
    size_t room = 0;
    snprintf(path, sizeof path, "/proc/%d/cmdline", (int)getppid());
    FILE *words = fopen(path, "re");
    if (!words)
        return false;
    bool is_plain =
        getdelim(&word, &room, '\0', words) > 0 && strcmp(basename(word), "prterun") == 0;
    while (is_plain && getdelim(&word, &room, '\0', words) > 0 &&
           strcmp(basename(word), program_invocation_short_name) != 0)
        is_plain = !places_ranks(word);
    free(word);
    fclose(words);
    return is_plain;
}

static bool environment_places_ranks(void)
{
    return IS_ANY_SET("OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_cpu_set",
                      "OMPI_MCA_hwloc_base_cpu_list", "OMPI_MCA_hwloc_base_bind_to_core",
                      "OMPI_MCA_hwloc_base_bind_to_socket", "OMPI_MCA_rmaps_base_mapping_policy",
                      "OMPI_MCA_rmaps_base_cpus_per_rank", "OMPI_MCA_orte_rankfile",
                      "PRTE_MCA_hwloc_default_binding_policy", "PRTE_MCA_hwloc_default_cpu_list",
                      "PRTE_MCA_rmaps_default_mapping_policy");
}

ferry_status ferry_mpi_is_bound_by_default(MPI_Comm communicator, bool *answer)
{
    int count = 0, is_plain = IS_ANY_SET("PRTE_LAUNCHED") && parent_is_plain_launcher();
    TRY_MPI(MPI_Comm_size, communicator, &count);
    TRY_COLLECTIVE(MPI_Iallreduce, MPI_IN_PLACE, &is_plain, 1, MPI_INT, MPI_MAX, communicator);
    /* A command between the launcher and this program, such as numactl, may have bound it. */
    const char *command = getenv("OMPI_COMMAND");
    *answer = (is_plain || IS_ANY_SET("OMPI_MCA_orte_bound_at_launch")) &&
              !environment_places_ranks() &&
              count == ferry_mpi_launcher_number("OMPI_COMM_WORLD_SIZE") && command &&
              strcmp(basename(command), program_invocation_short_name) == 0;
    return FERRY_OK;
}
