/* Whether a case has changed, beyond its noise and a threshold. */
#ifndef CLI_RESULTS_VERDICT_H
#define CLI_RESULTS_VERDICT_H

#include "saved.h"

/* In the order of the listing, which ends with what matters most. */
typedef enum {
    VERDICT_SAME,
    VERDICT_FASTER,
    VERDICT_NOISY,
    VERDICT_NEW,
    VERDICT_FIXED,
    VERDICT_MISSING,
    VERDICT_UNVERIFIED,
    VERDICT_SLOWER,
    VERDICT_COUNT
} verdict_kind;

typedef struct {
    const saved_result *before, *after; /* one may be NULL */
    verdict_kind verdict;
    double ratio;      /* of the new time to the old, or 0 if there is none */
    double best_ratio; /* the same of their fastest runs */
    double noise;      /* the change that the spread of the runs could explain, as a fraction */
} case_pair;

enum { DEFAULT_THRESHOLD_PERCENT = 10 };

/* `threshold` is a fraction. */
case_pair judge_pair(const saved_result *before, const saved_result *after, double threshold);

/* For two that both have a speed. If their sizes differ, ratios are of the time for equal work. */
case_pair judge_times(const saved_result *before, const saved_result *after, double threshold);

static inline bool is_resized(const case_pair *pair)
{
    return pair->before && pair->after && pair->before->job != pair->after->job;
}

const char *verdict_name(verdict_kind kind);

/* The newer of its results. */
static inline const saved_result *subject_of(const case_pair *pair)
{
    return pair->after ? pair->after : pair->before;
}

#endif
