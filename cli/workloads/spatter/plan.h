/* A config as one device runs it. */
#ifndef CLI_SPATTER_PLAN_H
#define CLI_SPATTER_PLAN_H

#include "config.h"
#include "harness/target.h"
#include "layout.h"

typedef enum {
    SPATTER_BY_CLASS,
    SPATTER_LOOP,
    SPATTER_IN_STREAMS,
    SPATTER_LANES,
    SPATTER_VARIANTS
} spatter_variant;

/* How every config of a command runs. */
typedef struct {
    spatter_variant variant;
    bool load_only; /* gathers store nothing */
    bool fences;    /* each run ends with a release fence */
} spatter_mode;

typedef struct {
    spatter_config config;
    spatter_move move;
    spatter_variant variant;
    spatter_layout layout;
    bool fences;
    int threads; /* as Spatter lists them: 1 except on OpenMP */
    int team_size;
    ferry_index teams;
    ferry_index source_length, destination_length;
} spatter_plan;

const char *spatter_variant_name(spatter_variant variant);

/* The config has passed spatter_check_sizes(), and its patterns outlive the plan. */
spatter_plan spatter_make_plan(const spatter_config *config, const target *on, spatter_mode mode);

memory_need spatter_memory_need(const spatter_plan *plan);

#endif
