/* A config is one kernel with its parameters. Iteration i of `count` moves each entry j of a
 * pattern, at sparse[pattern[j] + delta * i], to or from a dense slot or another sparse buffer. */
#ifndef CLI_SPATTER_CONFIG_H
#define CLI_SPATTER_CONFIG_H

#include "pattern.h"

typedef enum {
    SPATTER_GATHER,
    SPATTER_SCATTER,
    SPATTER_GS,
    SPATTER_MULTIGATHER,
    SPATTER_MULTISCATTER,
    SPATTER_KERNELS
} spatter_kernel;

/* A config's three patterns, each with its delta. */
typedef enum {
    SPATTER_MAIN,
    SPATTER_GATHER_SIDE,
    SPATTER_SCATTER_SIDE,
    SPATTER_ROLES,
    SPATTER_NO_ROLE = SPATTER_ROLES
} spatter_role;

/* Which patterns address the sparse source and destination, and which one indexes the main one. */
typedef struct {
    const char *name;
    spatter_role read, write, inner;
} spatter_kernel_form;

extern const spatter_kernel_form spatter_kernel_forms[SPATTER_KERNELS];

/* A copy shares the original's patterns and texts. */
typedef struct {
    char *name;   /* NULL if it has none */
    char *label;  /* stands in for the name */
    char *origin; /* the file and the place in it, for messages */
    spatter_kernel kernel;
    spatter_pattern patterns[SPATTER_ROLES]; /* after the modifiers; empty if absent */
    int64_t deltas[SPATTER_ROLES];
    int64_t count, wrap, runs, seed, scratch_bytes;
    int64_t team_size, threads; /* 0 to let Ferry choose */
    bool atomic;
} spatter_config;

void spatter_free_config(spatter_config *config);

static inline const spatter_kernel_form *spatter_form_of(const spatter_config *config)
{
    return &spatter_kernel_forms[config->kernel];
}

/* The entries that one iteration moves. */
ferry_index spatter_length(const spatter_config *config);

/* Where entry j lies on a sparse side, through the inner pattern if there is one. */
int64_t spatter_entry(const spatter_config *config, spatter_role side, ferry_index j);

/* Refuses a config whose sizes overflow. The two below rely on it. */
ferry_status spatter_check_sizes(const spatter_config *config);
ferry_index spatter_sparse_length(const spatter_config *config, spatter_role side);
int64_t spatter_bytes_moved(const spatter_config *config);

#endif
