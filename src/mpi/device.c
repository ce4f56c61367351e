/* Which device a rank takes. */
#include "mpi/node.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_DEVICES = 64 };

static const char *const local_rank_variables[] = {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                                                   "SLURM_LOCALID"};
enum { LAUNCHERS = sizeof local_rank_variables / sizeof *local_rank_variables };

typedef struct {
    int by[LAUNCHERS];
} local_ranks;

/* A variable that ranks merely inherited, as from a batch script, is the same for all of them. */
static bool tells_apart(const local_ranks *all, int count, int launcher)
{
    for (int a = 0; a < count; a++) {
        if (all[a].by[launcher] < 0)
            return false;
        for (int b = 0; b < a; b++) {
            if (all[a].by[launcher] == all[b].by[launcher])
                return false;
        }
    }
    return true;
}

static ferry_status find_local_rank(MPI_Comm communicator, int *rank)
{
    local_ranks own;
    for (int launcher = 0; launcher < LAUNCHERS; launcher++)
        own.by[launcher] = ferry_mpi_launcher_number(local_rank_variables[launcher]);
    node_records node;
    FERRY_TRY(ferry_mpi_gather_on_node(communicator, &own, sizeof own, &node));
    int launcher = 0;
    while (launcher < LAUNCHERS && !tells_apart(node.records, node.count, launcher))
        launcher++;
    *rank = launcher < LAUNCHERS ? own.by[launcher] : node.own;
    free(node.records);
    return FERRY_OK;
}

static bool has_number(const char *name)
{
    if (!name || strcasecmp(name, "auto") == 0)
        name = getenv("FERRY_DEVICE");
    return name && strchr(name, ':');
}

/* Among its backend's devices of its class: OpenCL may list a CPU beside the GPUs. */
static const ferry_device *take_turn(const ferry_device *first, int rank)
{
    const ferry_device *peers[MAX_DEVICES], *device;
    int count = 0;
    for (int number = 0; number < MAX_DEVICES; number++) {
        char name[64];
        snprintf(name, sizeof name, "%s:%d", first->backend, number);
        /* A card that cannot be used leaves a gap in the numbers. */
        if (ferry_find_device(name, &device) == FERRY_OK &&
            device->device_class == first->device_class)
            peers[count++] = device;
    }
    return count > 0 ? peers[rank % count] : first;
}

ferry_status ferry_mpi_find_device(MPI_Comm communicator, const char *name,
                                   const ferry_device **device)
{
    if (device)
        *device = NULL;
    int rank;
    FERRY_TRY(find_local_rank(communicator, &rank));
    const ferry_device *first = NULL;
    ferry_status status = REQUIRED(device);
    ATTEMPT(status, ferry_find_device(name, &first));
    FERRY_TRY(ferry_mpi_agree(communicator, status));
    *device = has_number(name) ? first : take_turn(first, rank);
    return FERRY_OK;
}

ferry_status ferry_mpi_open(MPI_Comm communicator, const char *device, ferry_queue **queue)
{
    if (queue)
        *queue = NULL;
    const ferry_device *found;
    FERRY_TRY(ferry_mpi_share_cores(communicator));
    FERRY_TRY(ferry_mpi_find_device(communicator, device, &found));
    ferry_status status = ferry_mpi_agree(communicator, ferry_open(found->name, queue));
    if (status != FERRY_OK && queue) {
        ferry_close(*queue);
        *queue = NULL;
    }
    return status;
}
