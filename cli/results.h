/* Results go to the table as they finish, or into one JSON document at the end. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "measure.h"

/* Fails only if the result cannot be written, or an interrupt cut it short. */
ferry_status report_trial(harness *h, const target *on, const trial *what,
                          const measurement *result);

/* measure_trial(), then report_trial(). */
ferry_status run_trial(harness *h, const target *on, const trial *what);

/* Lists a case in the JSON document as left out: it is neither right nor wrong. */
ferry_status record_skipped(harness *h, const target *on, const trial *what, const char *reason);

ferry_status finish_results(harness *h);

#endif
