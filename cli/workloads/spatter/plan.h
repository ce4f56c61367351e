/* A config as one device runs it. */
#ifndef CLI_SPATTER_PLAN_H
#define CLI_SPATTER_PLAN_H

#include "config.h"
#include "kernels.h"
#include "target.h"

typedef enum { SPATTER_BY_CLASS, SPATTER_BLOCKS, SPATTER_LANES, SPATTER_VARIANTS } spatter_variant;

typedef struct {
    const spatter_config *config;
    spatter_variant variant;
    spatter_layout layout;
    int team_size;
    ferry_index sparse_length, dense_length;
} spatter_plan;

typedef struct {
    ferry_queue *queue;
    int64_t *pattern;
    uint64_t *sparse, *dense, *checksum;
} spatter_buffers;

/* What outputs hold before the timed runs. As a double it is NaN. */
#define SPATTER_POISON UINT64_MAX

const char *spatter_variant_name(spatter_variant variant);

/* The config has passed spatter_check_sizes(), and outlives the plan. */
spatter_plan spatter_make_plan(const spatter_config *config, const ferry_device *device,
                               spatter_variant variant);

memory_need spatter_memory_need(const spatter_plan *plan);

ferry_status spatter_launch(const spatter_plan *plan, const spatter_buffers *b);

#endif
