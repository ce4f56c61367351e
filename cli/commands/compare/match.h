/* Pairs the results of two documents, and judges each pair. */
#ifndef CLI_COMMANDS_COMPARE_MATCH_H
#define CLI_COMMANDS_COMPARE_MATCH_H

#include "results/verdict.h"

typedef struct {
    const saved_document *before, *after;
    double threshold;
    bool allows_missing;
    case_pair *pairs; /* by verdict, then as the files have them; the caller frees it */
    size_t pair_count, common_count, resized_count, counts[VERDICT_COUNT];
} matching;

/* Fills `pairs` and the counts. */
ferry_status match_cases(matching *found);

/* Why the sizes of a pair's cases differ. */
short_text resizing_of(const matching *found, const case_pair *pair);

/* Whether NEW may take the place of OLD, which decides the exit status. */
bool has_passed(const matching *found);

#endif
