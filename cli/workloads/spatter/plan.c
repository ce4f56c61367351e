#include "plan.h"

#include <math.h>

enum {
    DEFAULT_TEAM_SIZE = 256,
    LANES_PER_UNIT = 8192, /* a few times what a multiprocessor holds at once */
    DENSE_ALIGNMENT = 32   /* keeps two threads' buffers off neighbouring cache lines */
};

const char *spatter_variant_name(spatter_variant variant)
{
    static const char *const names[SPATTER_VARIANTS] = {"auto", "blocks", "lanes"};
    return names[variant];
}

static ferry_index least(ferry_index a, ferry_index b)
{
    return a < b ? a : b;
}

static ferry_index divide_up(ferry_index a, ferry_index b)
{
    return (a + b - 1) / b;
}

static void cut_pattern(spatter_layout *layout, ferry_index pieces)
{
    layout->piece_length = divide_up(layout->length, pieces);
    layout->pieces = divide_up(layout->length, layout->piece_length);
}

static void cut_iterations(spatter_layout *layout, ferry_index teams)
{
    ferry_index steps = divide_up(layout->count, layout->rows);
    layout->block_length = divide_up(steps, divide_up(teams, layout->pieces)) * layout->rows;
    layout->blocks = divide_up(layout->count, layout->block_length);
}

/* A team for each thread. The pattern is cut only where there are too few iterations. */
static void plan_blocks(spatter_plan *plan, const ferry_device *device)
{
    spatter_layout *layout = &plan->layout;
    plan->team_size = 1;
    layout->rows = 1;
    cut_pattern(layout, layout->count < device->compute_units ? device->compute_units : 1);
    cut_iterations(layout, device->compute_units);
}

/* A long pattern is cut to the team's size; a short one is repeated in rows to fill the team. */
static void plan_lanes(spatter_plan *plan, const ferry_device *device)
{
    spatter_layout *layout = &plan->layout;
    ferry_index asked = plan->config->team_size ? plan->config->team_size : DEFAULT_TEAM_SIZE;
    ferry_index lanes = least(asked, device->max_team_size);
    cut_pattern(layout, divide_up(layout->length, lanes));
    layout->rows = least(lanes / layout->piece_length, layout->count);
    plan->team_size = (int)(layout->rows * layout->piece_length);
    cut_iterations(layout, device->compute_units * divide_up(LANES_PER_UNIT, lanes));
}

spatter_plan spatter_make_plan(const spatter_config *config, const ferry_device *device,
                               spatter_variant variant)
{
    if (variant == SPATTER_BY_CLASS)
        variant = device->device_class == FERRY_GPU ? SPATTER_LANES : SPATTER_BLOCKS;
    spatter_plan plan = {
        .config = config,
        .variant = variant,
        .layout = {.length = config->pattern.length,
                   .count = config->count,
                   .delta = config->delta},
        .sparse_length = spatter_sparse_length(config),
    };
    if (variant == SPATTER_LANES)
        plan_lanes(&plan, device);
    else
        plan_blocks(&plan, device);

    /* Slots that no iteration reaches are left out. */
    spatter_layout *layout = &plan.layout;
    if (config->kernel == SPATTER_GATHER) {
        layout->slots = least(config->wrap, layout->block_length / layout->rows) * layout->rows;
        layout->dense_stride =
            divide_up(layout->slots * layout->length, DENSE_ALIGNMENT) * DENSE_ALIGNMENT;
        plan.dense_length = layout->blocks * layout->dense_stride;
    } else {
        layout->slots = least(config->wrap, config->count);
        plan.dense_length = layout->slots * layout->length;
    }
    return plan;
}

memory_need spatter_memory_need(const spatter_plan *plan)
{
    double sparse = (double)plan->sparse_length * sizeof(uint64_t);
    double dense = (double)plan->dense_length * sizeof(uint64_t);
    double pattern = (double)plan->layout.length * sizeof(int64_t);
    /* A gather's check keeps the dense words; a scatter's, a bit for each cell. */
    return (memory_need){.device = sparse + dense + pattern,
                         .largest_array = fmax(sparse, dense),
                         .host = plan->config->kernel == SPATTER_GATHER ? dense : sparse / 64};
}
