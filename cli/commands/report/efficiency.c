#include "efficiency.h"

#include <math.h>
#include <string.h>

bool is_bounded_by_roofline(const entry *each)
{
    return !saved_spans_ranks(each->result) && !is_of(each, "levels") && !is_of(each, "launch") &&
           !is_of(each, "copies") && !is_of(each, "peak");
}

static double peak_for(const entry *each)
{
    const char *type = saved_detail_text(each->result, "type");
    if (!strcmp(type, "f32") || !strcmp(type, "c32"))
        return each->on->device.peak.f32;
    return *type == 'i' || *type == 'u' ? 0 : each->on->device.peak.f64;
}

double roofline_share(const entry *each)
{
    const saved_result *r = each->result;
    double ceiling = each->on->device.ceiling.best, peak = peak_for(each);
    if (ceiling <= 0 || !is_bounded_by_roofline(each))
        return 0;
    return fmax(saved_rate(r, r->bytes) / ceiling, peak > 0 ? saved_rate(r, r->flops) / peak : 0);
}

bool is_limited_by_arithmetic(const entry *each)
{
    double peak = peak_for(each);
    return peak > 0 &&
           each->result->flops * each->on->device.ceiling.best > each->result->bytes * peak;
}

static bool can_be_rated(const entry *each)
{
    return is_bounded_by_roofline(each) && saved_has_speed(each->result);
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
