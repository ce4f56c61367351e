/* A config is one kernel with its parameters. Iteration i of `count` moves each entry j of the
 * pattern between sparse[pattern[j] + delta * i] and a slot of a small dense buffer. */
#ifndef CLI_SPATTER_CONFIG_H
#define CLI_SPATTER_CONFIG_H

#include "pattern.h"
#include "terminal.h"

#include <jansson.h>

typedef enum {
    SPATTER_GATHER,
    SPATTER_SCATTER,
    SPATTER_GS,
    SPATTER_MULTIGATHER,
    SPATTER_MULTISCATTER,
    SPATTER_KERNELS
} spatter_kernel;

typedef struct {
    char *name;
    char *origin; /* the file and the place in it, for messages */
    int suite_size;
    spatter_kernel kernel;
    spatter_pattern pattern; /* after its modifiers */
    int64_t largest_entry, delta, count, wrap, runs;
    int64_t team_size; /* 0 to let Ferry choose */
} spatter_config;

const char *spatter_kernel_name(spatter_kernel kernel);

/* Reads a suite's object into `config`, which holds its origin, suite size and default name.
 * A message names the key. A kernel that Ferry lacks gives FERRY_ERROR_UNSUPPORTED. */
ferry_status spatter_read_config(json_t *object, size_t memory_limit, spatter_config *config);
void spatter_free_config(spatter_config *config);

/* Refuses a count and delta whose sizes overflow. The two below rely on it. */
ferry_status spatter_check_sizes(const spatter_config *config);
ferry_index spatter_sparse_length(const spatter_config *config);
int64_t spatter_bytes_moved(const spatter_config *config);

#endif
