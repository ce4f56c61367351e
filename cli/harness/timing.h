/* The timing loop of the command and of the benchmarks. */
#ifndef CLI_HARNESS_TIMING_H
#define CLI_HARNESS_TIMING_H

#include "results/measured_device.h"
#include "results/measurement.h"
#include "results/medians.h"
#include "trial.h"

/* Times `runs` launches, with the reset and finish steps around each, and checks nothing. */
ferry_status time_trial(const target *on, const trial *what, int runs, measurement *result);

/* How long a GPU should work before it is timed: its driver clears freed memory in the background,
 * which slows whatever runs meanwhile. */
extern const double warm_up_seconds;

double clock_seconds(void);

#endif
