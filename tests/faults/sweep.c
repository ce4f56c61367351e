#include "sweep.h"

#include "support/support.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED = 4 };

#define RESOURCE_NAME(number, name) name,
static const char *const resource_names[] = {EACH_RESOURCE(RESOURCE_NAME)};

void complain(verdict *found, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!*found->complaint)
        vsnprintf(found->complaint, sizeof found->complaint, format, arguments);
    va_end(arguments);
}

static void look_for_leaks(verdict *found, const fault_record *clean)
{
    for (int k = 0; k < RESOURCE_COUNT; k++) {
        bool may_stay = k < CONTEXTS || k > COMPILATIONS;
        long excess = found->record.held[k] - (may_stay ? clean->held[k] : 0);
        if (excess > 0)
            complain(found, "it leaked %ld of its %s", excess, resource_names[k]);
    }
}

static bool goes_wrong(const subject *what, fault_plan plan, const fault_record *clean, bool prints)
{
    verdict found = {0};
    what->attempt(what->context, plan, &found);
    look_for_leaks(&found, clean);
    if (*found.complaint && prints)
        print_error("%s, when %s call %ld%s fails (%s): %s\n", what->name,
                    plan.kind == HEAP_CALLS ? "heap" : "driver", plan.first,
                    plan.last > plan.first ? " and each later one" : "", found.record.first_failure,
                    found.complaint);
    return *found.complaint;
}

static uint64_t seed_of(const char *name)
{
    uint64_t seed = 0;
    while (*name)
        seed = 31 * seed + (unsigned char)*name++;
    return seed;
}

int sweep(const subject *what, call_kind kind)
{
    const char *only = getenv("FERRY_TEST_ONLY");
    if (only && !what->is_quiet && !strstr(what->name, only))
        return 0;
    verdict clean = {0};
    what->attempt(what->context, (fault_plan){kind, 0, 0}, &clean);
    look_for_leaks(&clean, &clean.record);
    if (clean.record.calls == 0)
        complain(&clean, "it makes no call that could fail");
    if (*clean.complaint) {
        print_error("%s, without failures: %s\n", what->name, clean.complaint);
        return 1;
    }
    /* A place at random in each stride, since calls come in cycles. */
    long calls = clean.record.calls;
    long stride = (calls + what->sampled_points - 1) / what->sampled_points;
    uint64_t seed = seed_of(what->name);
    int wrong = 0;
    for (long start = 1; start <= calls; start += stride) {
        long first = start + random_below(&seed, stride);
        for (int lasts = false; lasts <= true; lasts++)
            wrong += goes_wrong(what, (fault_plan){kind, first, lasts ? LONG_MAX : first},
                                &clean.record, !what->is_quiet && wrong < MOST_PRINTED);
    }
    if (!what->is_quiet && (wrong || full_tests()))
        print_message("%s: %ld %s calls, %d wrong\n", what->name, calls,
                      kind == HEAP_CALLS ? "heap" : "driver", wrong);
    return wrong;
}
