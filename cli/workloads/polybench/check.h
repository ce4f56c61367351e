/* Whether a variant's outputs are right. */
#ifndef POLYBENCH_CHECK_H
#define POLYBENCH_CHECK_H

#include "problem.h"

typedef enum { CHECK_AUTO, CHECK_REFERENCE, CHECK_QUICK, CHECK_NONE } check_kind;

typedef struct {
    check_kind kind;
    bool by_percent; /* upstream's comparison, in place of the tolerance */
    double percent;
} check_rule;

/* Settles CHECK_AUTO, and CHECK_QUICK for a benchmark that has no such check. */
check_rule choose_check(const problem *p, variant_kind kind, check_rule wanted);

/* These take a rule that is settled. */
const char *check_name(const problem *p, check_rule rule);
double check_host_bytes(const problem *p, check_rule rule);
ferry_status check_outputs(problem *p, check_rule rule, const block_set *outputs);

/* After a check by the reference: whether doing nothing would have passed it too. */
bool input_would_pass(const problem *p, check_rule rule);

#endif
