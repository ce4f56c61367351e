#include "sparse/strategies/layout.h"

#include "runtime/rehearsal.h"
#include "runtime/types.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

ferry_shape ferry_layout_shape(const ferry_spmv_plan *plan)
{
    const layout *l = plan->layout;
    return ferry_with_scratch(ferry_teams(l->teams, l->lanes), l->scratch_bytes);
}

int32_t ferry_fitting_lanes(const ferry_spmv_plan *plan, int32_t lanes, size_t lane_bytes)
{
    while (lanes > plan->device->max_team_size ||
           (size_t)lanes * lane_bytes > plan->device->max_scratch_bytes)
        lanes /= 2;
    return lanes;
}

layout *ferry_layout_team(ferry_spmv_plan *plan, int32_t lanes, int lane_scalars)
{
    layout *l = plan->layout;
    size_t lane_bytes = (size_t)lane_scalars * ferry_type_bytes(plan->matrix.type);
    l->lanes = ferry_fitting_lanes(plan, lanes, lane_bytes);
    l->scratch_bytes = (size_t)l->lanes * lane_bytes;
    return l;
}

int32_t ferry_resident_teams(const ferry_spmv_plan *plan, int for_60_units, ferry_index useful)
{
    return (int32_t)lesser(greater(for_60_units / 60, 1) * plan->compute_units, useful);
}

void ferry_layout_striding(ferry_spmv_plan *plan, int for_60_units, int32_t width)
{
    layout *l = plan->layout;
    l->width = width;
    l->teams =
        ferry_resident_teams(plan, for_60_units, divide_up(plan->matrix.rows, l->lanes / width));
}

int32_t ferry_within_wave(const ferry_spmv_plan *plan, int32_t width)
{
    const layout *l = plan->layout;
    return (int32_t)lesser(width, lesser(plan->group_width, l->lanes));
}

int32_t ferry_width_for_length(const ferry_spmv_plan *plan, ferry_index length, int32_t least)
{
    int32_t width = least;
    while (width < plan->group_width && INT64_C(2) * width < length)
        width *= 2;
    return ferry_within_wave(plan, width);
}

ferry_status ferry_find_halves(const ferry_spmv_plan *plan, half halves[2])
{
    int32_t rows = (int32_t)plan->matrix.rows, middle = rows / 2;
    int64_t upper = plan->matrix.entries / 2;
    if (!ferry_is_stand_in(plan->queue))
        FERRY_TRY(ferry_plan_read_offsets(plan, middle, 1, &upper));
    ferry_index lower = plan->matrix.entries - upper;
    halves[0] = (half){{0, middle}, upper, upper / greater(middle, 1)};
    halves[1] = (half){{middle, rows}, lower, lower / (rows - middle)};
    return FERRY_OK;
}

ferry_status ferry_describe(ferry_spmv_plan *plan, const char *format, ...)
{
    const layout *l = plan->layout;
    int used = snprintf(plan->description, sizeof plan->description, "%" PRId64 " x %d lanes; ",
                        l->teams, l->lanes);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(plan->description + used, sizeof plan->description - (size_t)used, format, arguments);
    va_end(arguments);
    return FERRY_OK;
}

void ferry_name_variant(ferry_spmv_plan *plan, const char *name)
{
    snprintf(plan->variant, sizeof plan->variant, "%s/%s", plan->strategy->name, name);
}

ferry_status ferry_rehearse_layout(ferry_spmv_plan *plan)
{
    const spmv_strategy *strategy = plan->strategy;
    const spmv_operands none = {0};
    layout spare = {0};
    plan->layout = &spare;
    ferry_status status = strategy->prepare(plan);
    if (status == FERRY_OK)
        status = strategy->multiply(plan, &none);
    if (status == FERRY_OK && strategy->fix_up)
        status = strategy->fix_up(plan, &none);
    ferry_plan_release_all(plan);
    plan->layout = NULL;
    return status;
}
