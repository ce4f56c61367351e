#include "survey_plan.h"

#include <math.h>

enum { USUAL_SECONDS = 60, LONG_SECONDS = 600, MOST_SECONDS = 86400 };

/* Of one device: what the usual cases need at least, and what they take at full size. */
enum { LEAST_USUAL_SECONDS = 8, FULL_SIZE_SECONDS = 20 };

/* The size of data that one second pays for, over all cases. Beyond a few threads it is the host
 * that sets the pace, as it makes the data and checks the results. */
static const double bytes_for_one_thread = 5.0 * (1 << 20), bytes_for_many = 20.0 * (1 << 20);

const flag survey_flags[] = {
    {"seconds", 0, "N", "Aim for N seconds in all (default: 60, or 600 with --long)"},
    {"long", 0, NULL, "More cases, such as every SpMV strategy, and more runs"},
    {"only", 0, "NAMES", "Run just these workloads, with commas between them"},
    {"skip", 0, "NAMES", "Leave these workloads out"},
    {"verbose", 0, NULL, "Print every row on a terminal too, and not just the summary"},
    {0},
};

ferry_status plan_survey(const arguments *given, int device_count, survey_plan *plan)
{
    bool is_long = flag_text(given, "long");
    int64_t seconds = is_long ? LONG_SECONDS : USUAL_SECONDS;
    FERRY_TRY(flag_integer(given, "seconds", 1, MOST_SECONDS, &seconds));
    plan->seconds = (double)seconds;
    plan->seconds_each = plan->seconds / fmax(1, device_count);
    plan->breadth = plan->seconds_each < LEAST_USUAL_SECONDS ? SURVEY_BRIEF : SURVEY_USUAL;
    if (is_long)
        plan->breadth = SURVEY_LONG;
    return FERRY_OK;
}

/* The long survey has several times the cases, and the slowest ones. */
static double usual_seconds(const survey_plan *plan)
{
    return plan->seconds_each * (plan->breadth == SURVEY_LONG ? 0.2 : 1);
}

size_t survey_bytes(const survey_plan *plan, const target *on)
{
    double rate = bytes_for_many;
    if (on->device->device_class == FERRY_CPU)
        rate = fmin(rate, bytes_for_one_thread * sqrt(on->units));
    return (size_t)fmin((double)on->beyond_cache_bytes, rate * usual_seconds(plan));
}

double survey_effort(const survey_plan *plan)
{
    return fmin(1, usual_seconds(plan) / FULL_SIZE_SECONDS);
}
