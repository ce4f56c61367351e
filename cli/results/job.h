/* What makes two results the same case. */
#ifndef CLI_RESULTS_JOB_H
#define CLI_RESULTS_JOB_H

#include "saved_result.h"
#include "terminal/terminal.h"

/* Sets `asked`, which is the variant that the user named or "" if Ferry chose, and `job`, a hash of
 * the sizes, types and whatever else defines the work. */
void saved_identify(saved_result *result);

/* Orders by workload and name. */
int saved_order_names(const saved_result *a, const saved_result *b);

/* Then by job and `asked`: 0 for the same case, on whichever devices. */
int saved_order_cases(const saved_result *a, const saved_result *b);

/* What a time is divided by before it is compared. It is 1 unless a run decides its own length. */
double saved_work(const saved_result *result);

/* Tells a person which of a name's jobs this is. */
short_text saved_describe_job(const saved_result *result);

#endif
