#include "plan.h"

#include "workloads/indices.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_TEAM_SIZE = 256,
    PAGE_WORDS = 512,      /* a CPU thread's dense buffer shares no page with another's */
    MIN_STREAM_GRAINS = 8, /* shorter streams would leave too much to the uneven end */
    STREAM_STAGGER = 80,   /* iterations */
    LANES_PER_UNIT = 2048, /* what a multiprocessor holds at once */
    SHORT_WALK = SPATTER_LANE_DEPTH,
    LONG_WALK = 16 * SPATTER_LANE_DEPTH,
    MOST_TEAMS = 1 << 20,
    MOST_LANE_STEPS = 1 << 20 /* times 1,024 rows, these fit an int */
};

const char *spatter_variant_name(spatter_variant variant)
{
    static const char *const names[SPATTER_VARIANTS] = {"auto", "loop", "streams", "lanes"};
    return names[variant];
}

static ferry_index round_up(ferry_index a, ferry_index multiple)
{
    return divide_up(a, multiple) * multiple;
}

static void cut_pattern(spatter_layout *layout, ferry_index piece_length)
{
    layout->piece_length = spatter_min(piece_length, layout->length);
    layout->pieces = divide_up(layout->length, layout->piece_length);
}

static void cut_iterations(spatter_layout *layout, ferry_index steps)
{
    layout->steps = steps;
    layout->block_step = layout->rows * steps;
    layout->blocks = divide_up(layout->count, layout->block_step);
}

static bool comes_in_lines(const spatter_config *config, spatter_role side)
{
    if (side == SPATTER_NO_ROLE)
        return true;
    const spatter_pattern *pattern = &config->patterns[side];
    for (ferry_index j = 0; j < pattern->length; j++)
        if (j % SPATTER_LINE && pattern->entries[j] != pattern->entries[j - 1] + 1)
            return false;
    return pattern->length % SPATTER_LINE == 0;
}

/* Whether aligned lines are stored in rising order, and more of them than the caches can keep. */
static bool stores_past_cache(const spatter_plan *plan, const target *on)
{
    const spatter_layout *layout = &plan->layout;
    if (!spatter_writes_sparse(plan->move) || layout->write_delta % SPATTER_LINE)
        return false;
    const spatter_pattern *pattern = &plan->config.patterns[spatter_form_of(&plan->config)->write];
    const int64_t *entries = pattern->entries;
    for (ferry_index j = 0; j < layout->length; j += SPATTER_LINE)
        if (entries[j] % SPATTER_LINE || (j && entries[j] < entries[j - 1]))
            return false;
    return (layout->count == 1 || layout->write_delta > pattern->largest - entries[0]) &&
           (size_t)spatter_bytes_moved(&plan->config) > on->cache_bytes;
}

/* Or 0 if the streams would be too short. Those that lay a power of two apart would fight over
 * cache sets and memory banks, so each is made a little longer, and the last one ends early. */
static ferry_index steps_of_a_stream(const spatter_plan *plan, ferry_index threads)
{
    ferry_index streams = threads * SPATTER_STREAMS;
    ferry_index steps = divide_up(plan->layout.count, streams);
    /* Streams that read a dense buffer start at the same slot of it. */
    ferry_index grain = plan->move == SPATTER_FROM_DENSE ? plan->config.wrap : 1;
    if (steps / grain < MIN_STREAM_GRAINS)
        return 0;
    ferry_index stagger = spatter_min(STREAM_STAGGER, steps / (32 * streams));
    return round_up((steps + stagger) | 1, grain);
}

/* Whether entries mostly lie on lines of their own, which no other iteration touches. */
static bool is_spread_out(const spatter_config *config, spatter_role side)
{
    if (side == SPATTER_NO_ROLE)
        return false;
    ferry_index length = spatter_length(config), jumps = 0;
    for (ferry_index j = 1; j < length; j++)
        jumps += spatter_entry(config, side, j) / SPATTER_LINE !=
                 spatter_entry(config, side, j - 1) / SPATTER_LINE;
    return 4 * (jumps + 1) > 3 * length && config->deltas[side] / SPATTER_LINE >= length;
}

static bool skips_lines(const spatter_config *config, spatter_role side)
{
    return is_spread_out(config, side) &&
           config->deltas[side] / SPATTER_LINE >= 2 * spatter_length(config);
}

/* Whether a short pattern takes a new line for each entry, for long enough to repay prefetching. */
static bool walks_by_lines(const spatter_plan *plan)
{
    enum { LONGEST_PATTERN = 64, FEWEST_ENTRIES = 1 << 15 };
    const spatter_layout *layout = &plan->layout;
    const spatter_kernel_form *form = spatter_form_of(&plan->config);
    return layout->length <= LONGEST_PATTERN && layout->count >= FEWEST_ENTRIES / layout->length &&
           (is_spread_out(&plan->config, form->read) || is_spread_out(&plan->config, form->write));
}

/* A processor's own prefetchers lose a walk that skips lines. One that takes each line they follow
 * best if it is alone. */
static int streams_of_a_thread(const spatter_plan *plan)
{
    const spatter_kernel_form *form = spatter_form_of(&plan->config);
    return !walks_by_lines(plan) || skips_lines(&plan->config, form->read) ||
                   skips_lines(&plan->config, form->write)
               ? SPATTER_STREAMS
               : 1;
}

static int32_t steps_ahead(const spatter_plan *plan)
{
    enum { LINES_IN_FLIGHT = 64 }; /* over all of a thread's streams */
    const int entries = LINES_IN_FLIGHT / streams_of_a_thread(plan);
    return walks_by_lines(plan) ? (int32_t)divide_up(entries, plan->layout.length) : 0;
}

/* A team for each thread. The pattern is cut only where there are too few iterations. */
static void plan_threads(spatter_plan *plan, const target *on, ferry_index threads)
{
    spatter_layout *layout = &plan->layout;
    const spatter_kernel_form *form = spatter_form_of(&plan->config);
    ferry_index pieces = layout->count < threads ? threads / layout->count : 1;
    cut_pattern(layout, round_up(divide_up(layout->length, pieces), SPATTER_LINE));

    bool in_streams = plan->variant == SPATTER_IN_STREAMS;
    ferry_index stream_steps =
        in_streams && streams_of_a_thread(plan) > 1 ? steps_of_a_stream(plan, threads) : 0;
    layout->rows = stream_steps ? SPATTER_STREAMS : 1;
    cut_iterations(layout, stream_steps ? stream_steps : divide_up(layout->count, threads));
    layout->row_step = layout->steps;
    layout->stride = 1;
    layout->by_lines = in_streams && !layout->nested && comes_in_lines(&plan->config, form->read) &&
                       comes_in_lines(&plan->config, form->write);
    layout->past_cache = layout->by_lines && stores_past_cache(plan, on);
    layout->steps_ahead = steps_ahead(plan);
    plan->team_size = 1;
}

/* Long walks repay a team's start and keep repeated loads in its multiprocessor's cache. But lanes
 * drift apart on them, and then neighbouring accesses no longer meet in the last cache, as partial
 * stores must, or in an open row of memory, as accesses a line or more apart must. */
static ferry_index most_steps(const spatter_plan *plan)
{
    const spatter_kernel_form *form = spatter_form_of(&plan->config);
    if (is_spread_out(&plan->config, form->read) || is_spread_out(&plan->config, form->write))
        return plan->move == SPATTER_TO_DENSE ? SHORT_WALK : 1; /* dense slots cost each lane */
    return spatter_writes_sparse(plan->move) ? SHORT_WALK : LONG_WALK;
}

/* A long pattern is cut to the team's size; a short one is repeated in rows to fill the team. */
static void plan_lanes(spatter_plan *plan, const ferry_device *device)
{
    spatter_layout *layout = &plan->layout;
    ferry_index asked = plan->config.team_size;
    ferry_index lanes = spatter_min(asked ? asked : DEFAULT_TEAM_SIZE, device->max_team_size);
    ferry_index resident_teams = device->compute_units * divide_up(LANES_PER_UNIT, lanes);

    /* With too few iterations to repay a team's start, each lane takes several entries. */
    ferry_index entries_per_lane = spatter_min(divide_up(SPATTER_LANE_DEPTH, layout->count),
                                               divide_up(layout->length, lanes * resident_teams));
    cut_pattern(layout, lanes * entries_per_lane);
    layout->rows = spatter_min(lanes / spatter_min(layout->piece_length, lanes), layout->count);
    plan->team_size = (int)(asked ? lanes : spatter_min(lanes, layout->rows * layout->length));

    ferry_index all_steps = divide_up(layout->count, layout->rows);
    ferry_index steps = divide_up(all_steps, divide_up(resident_teams, layout->pieces));
    steps = spatter_min(steps, most_steps(plan));
    ferry_index most_blocks = divide_up(MOST_TEAMS, layout->pieces);
    if (steps < divide_up(all_steps, most_blocks))
        steps = spatter_min(divide_up(all_steps, most_blocks), MOST_LANE_STEPS);
    cut_iterations(layout,
                   steps < SPATTER_LANE_DEPTH ? steps : round_up(steps, SPATTER_LANE_DEPTH));
    layout->row_step = 1;
    layout->stride = layout->rows;
}

static spatter_move move_of(const spatter_kernel_form *form, bool load_only)
{
    if (form->write == SPATTER_NO_ROLE)
        return load_only ? SPATTER_TO_NOWHERE : SPATTER_TO_DENSE;
    return form->read == SPATTER_NO_ROLE ? SPATTER_FROM_DENSE : SPATTER_BOTH_SPARSE;
}

static spatter_variant variant_of(const spatter_layout *layout, const ferry_device *device,
                                  spatter_variant asked)
{
    if (asked == SPATTER_BY_CLASS)
        asked = device->device_class == FERRY_GPU ? SPATTER_LANES : SPATTER_IN_STREAMS;
    return asked == SPATTER_IN_STREAMS && (layout->seed || layout->atomic) ? SPATTER_LOOP : asked;
}

/* Dense slots that no iteration reaches are left out. */
static void size_buffers(spatter_plan *plan)
{
    const spatter_config *config = &plan->config;
    const spatter_kernel_form *form = spatter_form_of(config);
    spatter_layout *layout = &plan->layout;
    layout->slots = 1;
    if (plan->move == SPATTER_FROM_DENSE) {
        layout->slots = spatter_min(config->wrap, config->count);
        layout->place_step = layout->stride % layout->slots * layout->length;
        layout->place_limit = layout->slots * layout->length;
    }
    plan->source_length = spatter_reads_sparse(plan->move)
                              ? spatter_sparse_length(config, form->read)
                              : layout->slots * layout->length;

    if (spatter_writes_sparse(plan->move)) {
        plan->destination_length = spatter_sparse_length(config, form->write);
    } else if (plan->move == SPATTER_TO_DENSE) {
        layout->slots = spatter_min(config->wrap, layout->steps);
        layout->place_limit = layout->slots * layout->rows * layout->length;
        layout->place_step = layout->rows * layout->length % layout->place_limit;
        layout->dense_stride =
            round_up(layout->place_limit, plan->variant == SPATTER_LANES ? 16 : PAGE_WORDS);
        plan->destination_length = layout->blocks * layout->dense_stride;
    } else {
        plan->destination_length = layout->length; /* addressed, but never stored to */
    }
}

spatter_plan spatter_make_plan(const spatter_config *config, const target *on, spatter_mode mode)
{
    const spatter_kernel_form *form = spatter_form_of(config);
    spatter_plan plan = {
        .config = *config,
        .move = move_of(form, mode.load_only),
        .layout = {.length = spatter_length(config),
                   .count = config->count,
                   .read_delta = form->read != SPATTER_NO_ROLE ? config->deltas[form->read] : 0,
                   .write_delta = form->write != SPATTER_NO_ROLE ? config->deltas[form->write] : 0,
                   .seed = config->kernel == SPATTER_GS ? 0 : (uint64_t)config->seed,
                   .nested = form->inner != SPATTER_NO_ROLE,
                   .atomic = config->atomic},
        .fences = mode.fences,
        .threads = 1,
    };
    /* Colliding stores race by definition, and the check device would stop at the first. */
    if (spatter_writes_sparse(plan.move) && is_check_device(on->device))
        plan.layout.atomic = true;
    plan.variant = variant_of(&plan.layout, on->device, mode.variant);

    int units = on->device->compute_units;
    if (!strcmp(on->device->backend, "openmp")) {
        if (config->threads && plan.variant != SPATTER_LANES)
            units = (int)spatter_min(config->threads, units);
        plan.threads = units;
    }
    if (plan.variant == SPATTER_LANES)
        plan_lanes(&plan, on->device);
    else
        plan_threads(&plan, on, units);
    plan.teams = plan.layout.blocks * plan.layout.pieces;
    size_buffers(&plan);
    return plan;
}

memory_need spatter_memory_need(const spatter_plan *plan)
{
    double source = (double)plan->source_length, destination = (double)plan->destination_length;
    double words = source + destination + (double)plan->teams;
    double largest = fmax(source, destination);
    for (spatter_role role = 0; role < SPATTER_ROLES; role++) {
        words += (double)plan->config.patterns[role].length;
        largest = fmax(largest, (double)plan->config.patterns[role].length);
    }
    /* Measuring the footprint takes a bit for each word. */
    return (memory_need){.device = words * sizeof(uint64_t),
                         .largest_array = largest * sizeof(uint64_t),
                         .host = largest / 8};
}
