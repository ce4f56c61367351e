/* Results go to the table as they finish, and into one JSON document. */
#ifndef CLI_HARNESS_REPORTING_H
#define CLI_HARNESS_REPORTING_H

#include "measure.h"

/* Call it before the first case runs. It refuses a file of --results that cannot be written. */
ferry_status start_results(harness *h);

/* Fails if an interrupt, or an earlier failure on another rank, cut the trial short. */
ferry_status check_worth_reporting(const measurement *result);

/* Rates a result and adds it to the document, if one is kept. It is for a workload that prints its
 * own table, and takes over the trial's details. Fails as the call above does. */
ferry_status record_trial(harness *h, const target *on, const trial *what, measurement *result);

/* record_trial(), and a row of the table. Also fails if that cannot be written. */
ferry_status report_trial(harness *h, const target *on, const trial *what, measurement *result);

/* Lists a case in the JSON document as left out: it is neither right nor wrong. */
ferry_status record_skipped(harness *h, const target *on, const trial *what, const char *reason);

/* `is_complete` is false if the command stopped before its last case. */
ferry_status finish_results(harness *h, bool is_complete);

#endif
