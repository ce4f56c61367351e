/* A kernel remembers the plans of its first few shapes, since programs repeat their launches. */
#ifndef FERRY_RUNTIME_PLANS_H
#define FERRY_RUNTIME_PLANS_H

#include "runtime/choice.h"

/* All that a plan follows from. */
typedef struct {
    size_t length; /* 0 if the constants are too large for it */
    uint64_t words[40];
} plan_key;

void ferry_make_plan_key(const launch_facts *facts, result_sizes results, void *const *arguments,
                         plan_key *key);

/* False if there is none. The launch has no arguments or places. */
bool ferry_recall_plan(const ferry_kernel_ *kernel, const plan_key *key, ferry_launch *launch);

/* May do nothing. */
void ferry_remember_plan(ferry_kernel_ *kernel, const plan_key *key, const ferry_launch *launch);

/* No earlier plan is found after this. */
void ferry_outdate_plans(void);

#endif
