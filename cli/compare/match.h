/* Pairs the results of two documents, and judges each pair. */
#ifndef CLI_COMPARE_MATCH_H
#define CLI_COMPARE_MATCH_H

#include "verdict.h"

typedef struct {
    const saved_document *before, *after;
    double threshold;
    case_pair *pairs; /* by verdict, then as the files have them; the caller frees it */
    size_t pair_count, counts[VERDICT_COUNT];
} matching;

/* Fills all that follows the threshold. */
ferry_status match_cases(matching *found);

#endif
