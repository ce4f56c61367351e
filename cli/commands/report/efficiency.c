#include "efficiency.h"

case_limits limits_of(const entry *each)
{
    return saved_limits(each->result, &each->on->device);
}

double roofline_share(const entry *each)
{
    case_limits of = limits_of(each);
    return share_of_roofline(&of, each->result->seconds.median);
}

bool is_limited_by_arithmetic(const entry *each)
{
    case_limits of = limits_of(each);
    return is_bound_by_peak(&of);
}

static bool can_be_rated(const entry *each)
{
    return saved_is_under_roofline(each->result) && saved_has_speed(each->result);
}

static int by_platform_and_job(const entry *a, const entry *b)
{
    return a->on != b->on ? ORDER_OF(a->on, b->on) : order_jobs(a, b);
}

static void rate_against_fastest(selection variants)
{
    double least = INFINITY;
    for (size_t k = 0; k < variants.count; k++)
        least = fmin(least, variants.at[k]->result->seconds.median);
    for (size_t k = 0; k < variants.count; k++)
        variants.at[k]->efficiency = least / variants.at[k]->result->seconds.median;
}

efficiency_kind rate_entries(const collection *all)
{
    selection rest = pick_entries(all, NULL, can_be_rated, by_platform_and_job);
    bool has_ceilings = true;
    for (size_t k = 0; k < rest.count; k++) {
        has_ceilings &= rest.at[k]->on->device.ceiling.best > 0;
        rest.at[k]->efficiency = fmin(1, roofline_share(rest.at[k]));
    }
    while (!has_ceilings && rest.count)
        rate_against_fastest(take_group(&rest, by_platform_and_job));
    return has_ceilings ? ARCHITECTURAL : APPLICATION;
}
