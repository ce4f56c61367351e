/* Threads on the cores of one NUMA node, which read an array in the memory of another. */
#ifndef CLI_NUMA_READERS_H
#define CLI_NUMA_READERS_H

#include "harness/trial.h"

#include <hwloc.h>

typedef struct reader reader;

typedef struct {
    hwloc_topology_t topology;
    hwloc_obj_t cores_of, memory_of; /* two nodes, or the same one */
    int threads;
    ferry_index slice_length, passes; /* of each thread */
    uint64_t *words;
    reader *readers;
} node_readers;

/* A thread for each of the node's cores. The array has about `bytes`. */
node_readers plan_readers(hwloc_topology_t topology, hwloc_obj_t cores_of, hwloc_obj_t memory_of,
                          size_t bytes);

/* Fails with FERRY_ERROR_UNSUPPORTED if the system will not place memory on the node. */
ferry_status place_words(node_readers *all);

void free_readers(node_readers *all);

extern const trial_steps reader_steps;

#endif
