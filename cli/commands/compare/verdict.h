/* Whether a case has changed, beyond its noise and a threshold. */
#ifndef CLI_COMMANDS_COMPARE_VERDICT_H
#define CLI_COMMANDS_COMPARE_VERDICT_H

#include "results/saved.h"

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
    double ratio; /* of the new time to the old, or 0 if there is none */
    double noise; /* the change that the spread of the runs could explain, as a fraction */
} case_pair;

enum { DEFAULT_THRESHOLD_PERCENT = 10 };

/* `threshold` is a fraction. */
case_pair judge_pair(const saved_result *before, const saved_result *after, double threshold);

const char *verdict_name(verdict_kind kind);

/* The newer of its results. */
static inline const saved_result *subject_of(const case_pair *pair)
{
    return pair->after ? pair->after : pair->before;
}

#endif
