/* Takes a trial through its steps, the same for every workload. */
#ifndef CLI_HARNESS_MEASURE_H
#define CLI_HARNESS_MEASURE_H

#include "harness.h"
#include "timing.h"

/* A step that fails is reported, sets the exit status and leaves the result unverified. So
 * does an interrupt, but silently. */
measurement measure_trial(harness *h, const target *on, trial *what);

/* Bytes or flops a second, or 0 if there is no speed to give. */
double bandwidth_of(const trial *what, const measurement *result);
double flop_rate_of(const trial *what, const measurement *result);
reading bandwidth_reading(const trial *what, const measurement *result);

#endif
