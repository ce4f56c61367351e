/* Takes a trial through its steps, the same for every workload. */
#ifndef CLI_HARNESS_MEASURE_H
#define CLI_HARNESS_MEASURE_H

#include "harness.h"
#include "timing.h"

/* A step that fails is reported, sets the exit status and leaves the result unverified. So
 * does an interrupt, but silently. */
measurement measure_trial(harness *h, const target *on, trial *what);

/* For a trial that has no row: it gets one if it failed, or the file would look sound. */
void record_if_failed(harness *h, const target *on, const trial *what, const measurement *result);

/* Bytes or flops a second, or 0 if there is no speed to give. */
double bandwidth_of(const trial *what, const measurement *result);
double flop_rate_of(const trial *what, const measurement *result);
reading bandwidth_reading(const trial *what, const measurement *result);

#endif
