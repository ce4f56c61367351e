#include "runtime/choice.h"

#include "runtime/jit/functions.h"

/* A shorter range is not worth a compilation. */
enum { FEWEST_FOR_A_VERSION = 256 };

/* Of the two forms of a kernel, one is quick and the other takes any launch. */
static kernel_form form_of(const launch_facts *facts, const ferry_launch *launch, kernel_form form)
{
    const bool is_gpu = facts->device->found.traits.device_class == FERRY_GPU;
    form.inputs_may_alias = facts->inputs_may_alias;
    form.is_wide = !is_gpu || ferry_needs_wide_form(launch);
    if (is_gpu && !ferry_is_version(&form))
        form.inputs_may_alias = form.is_wide = form.inputs_may_alias || form.is_wide;
    return form;
}

/* Gives each thread more of the team's lanes, until the threads are within the kernel's limit. Each
 * form has a limit of its own. */
static ferry_status fold_team(const launch_facts *facts, kernel_form form, ferry_launch *launch,
                              const kernel_function **found)
{
    int threads = launch->work.team_size;
    for (int folds = 2; *found && threads > (*found)->max_lanes && threads > 1; folds *= 2) {
        threads = (int)ferry_divide_up(launch->work.team_size, folds);
        form.folds = (int16_t)folds;
        if (threads <= (*found)->max_lanes)
            FERRY_TRY(
                ferry_find_function(facts->device, facts->kernel, launch->arguments, form, found));
    }
    launch->lanes = threads;
    return FERRY_OK;
}

/* Leaves the launch without a function if `form` is a version that cannot be had. */
static ferry_status load(const launch_facts *facts, kernel_form form, ferry_launch *launch)
{
    const device_record *device = facts->device;
    const kernel_function *found;
    form = form_of(facts, launch, form);
    FERRY_TRY(ferry_find_function(device, facts->kernel, launch->arguments, form, &found));
    if (device->abilities.folds_teams) {
        FERRY_TRY(fold_team(facts, form, launch, &found));
    } else if (found && launch->lanes > found->max_lanes) {
        if (!device->found.crowded_options)
            return ferry_fail(FERRY_ERROR_ARGUMENT, "its teams have at most %d lanes on %s, not %d",
                              found->max_lanes, device->name, launch->lanes);
        form.is_crowded = true;
        FERRY_TRY(ferry_find_function(device, facts->kernel, launch->arguments, form, &found));
    }
    launch->function = found ? found->handle : NULL;
    return FERRY_OK;
}

static ferry_status try_form(const launch_facts *facts, const tile_shape *tiles, deepening deepened,
                             ferry_launch *launch, bool *is_usable)
{
    const int team_size = launch->work.team_size;
    ferry_plan_tiles(facts->device, tiles, launch);
    *is_usable = true;
    if (!facts->device->backend->compiler)
        return FERRY_OK;
    const ferry_tiling_ *tiling = &launch->work.tiling;
    kernel_form form = {.registers = (uint8_t)tiles->registers, .deepened = deepened};
    bool is_deep = false;
    for (int d = 0; d < launch->work.rank; d++)
        is_deep |= tiling->depth[d] > 1;
    for (int d = 0; is_deep && !deepened.depth && d < launch->work.rank; d++) {
        form.depth[d] = (int16_t)tiling->depth[d];
        form.step[d] = (int16_t)tiling->step[d];
    }
    ferry_status status = load(facts, form, launch);
    *is_usable = status == FERRY_OK && launch->function;
    if (!*is_usable)
        launch->work.team_size = team_size;
    return status;
}

ferry_status ferry_try_tiles(const launch_facts *facts, const tile_shape *tiles,
                             ferry_launch *launch, bool *is_usable)
{
    return try_form(facts, tiles, (deepening){0}, launch, is_usable);
}

/* The versions that a kernel's compiled body calls for. `ferry compile` makes the same ones. */
static ferry_status try_default_version(const launch_facts *facts, tile_shape plain,
                                        ferry_launch *launch, bool *is_usable)
{
    const ferry_device *device = &facts->device->found.traits;
    if (launch->work.count > INT32_MAX || ferry_has_wide_bounds(&launch->work))
        return FERRY_OK;
    /* Even for inputs that alias, since the other form's own loop would hide a straight body. */
    const kernel_function *usual;
    FERRY_TRY(ferry_find_function(facts->device, facts->kernel, launch->arguments, (kernel_form){0},
                                  &usual));
    const deepening deepened = ferry_deepening_for(usual->body);
    tile_shape deep;
    if (deepened.depth && ferry_deep_tiles(device, &launch->work, deepened, &deep))
        return try_form(facts, &deep, deepened, launch, is_usable);
    plain.registers =
        ferry_spare_registers(usual->body, launch->work.count / device->compute_units);
    if (plain.registers && !facts->inputs_may_alias)
        return try_form(facts, &plain, (deepening){0}, launch, is_usable);
    const int lanes = ferry_lanes_to_fill_a_unit(launch->work.team_size, usual->max_lanes);
    const bool may_shrink = !ferry_is_light(usual->body);
    if (lanes == launch->work.team_size && may_shrink)
        return FERRY_OK;
    plain = ferry_plain_tiles(device, &launch->work, lanes, may_shrink);
    return try_form(facts, &plain, (deepening){0}, launch, is_usable);
}

static bool has_hints(const ferry_shape *shape)
{
    return shape->lanes_[0] || shape->iterations_[0] || shape->registers_;
}

bool ferry_is_tunable(const launch_facts *facts)
{
    return !facts->has_results && !facts->shape->of_teams_ && !has_hints(facts->shape) &&
           facts->kernel->team_size == FERRY_AUTO;
}

static ferry_status choose_tiles(const launch_facts *facts, ferry_launch *launch)
{
    const ferry_device *device = &facts->device->found.traits;
    const ferry_shape *shape = facts->shape;
    const bool is_gpu = device->device_class == FERRY_GPU;
    const tile_shape plain = ferry_plain_tiles(device, &launch->work, launch->work.team_size,
                                               is_gpu && facts->kernel->team_size == FERRY_AUTO);
    bool is_usable = false;
    if (is_gpu && facts->device->backend->compiler && ferry_is_tunable(facts) &&
        launch->work.count >= FEWEST_FOR_A_VERSION)
        FERRY_TRY(try_default_version(facts, plain, launch, &is_usable));
    if (is_usable)
        return FERRY_OK;
    tile_shape shallow = plain;
    for (int d = 0; shape->lanes_[0] && d < launch->work.rank; d++)
        shallow.lanes[d] = shape->lanes_[1 + d];
    tile_shape given = shallow;
    for (int d = 0; shape->iterations_[0] && d < launch->work.rank; d++)
        given.depth[d] = shape->iterations_[1 + d];
    given.registers = shape->registers_;
    FERRY_TRY(ferry_try_tiles(facts, &given, launch, &is_usable));
    return is_usable ? FERRY_OK : ferry_try_tiles(facts, &shallow, launch, &is_usable);
}

/* FERRY_FOR may also be launched over teams, and then finds its iterations in their places. */
static void tile_teams(ferry_work_ *work, int lanes)
{
    const int in_tile = work->share <= lanes ? (int)work->share : 1;
    const ferry_index count = in_tile == 1 ? work->count : ferry_divide_up(work->count, in_tile);
    work->tiling = (ferry_tiling_){.count = count,
                                   .share = in_tile == 1 ? work->share : 1,
                                   .along = {count},
                                   .lanes = {in_tile},
                                   .depth = {1},
                                   .step = {1}};
}

ferry_status ferry_choose_launch(const launch_facts *facts, ferry_launch *launch)
{
    if (!ferry_runs_tiles(facts->device))
        return FERRY_OK;
    if (!facts->has_results && !facts->shape->of_teams_)
        return choose_tiles(facts, launch);
    if (!facts->has_results)
        tile_teams(&launch->work, launch->lanes);
    /* Blocks that take turns share their neighbours' loads in the cache, and any uneven work. */
    const bool takes_turns = facts->device->found.traits.device_class == FERRY_GPU &&
                             facts->has_results && !facts->shape->of_teams_ && launch->blocks > 1;
    launch->work.tiling.spread = takes_turns ? (int32_t)launch->blocks : 1;
    if (!facts->device->backend->compiler)
        return FERRY_OK;
    FERRY_TRY(load(facts, (kernel_form){.registers = (uint8_t)facts->shape->registers_}, launch));
    return launch->function ? FERRY_OK : load(facts, (kernel_form){0}, launch);
}
