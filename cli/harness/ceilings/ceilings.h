/* A ceiling is the fastest run of several ways to read, write or do both, at one footprint. */
#ifndef CLI_HARNESS_CEILINGS_CEILINGS_H
#define CLI_HARNESS_CEILINGS_CEILINGS_H

#include "harness/measure.h"

/* That of the memory, unless it is known or not wanted. */
void measure_ceiling(harness *h, target *on);

/* The ceiling at a footprint, for so many of the device's units. It is measured at first need, and
 * is never below that of a larger footprint. */
access_rates ceiling_at(harness *h, target *on, size_t footprint, int threads);

/* Measures it once more, since other work may have slowed the first try. False once that has been
 * done often enough. */
bool measure_ceiling_again(harness *h, target *on, size_t footprint, int threads);

void raise_bandwidths(access_rates *known, access_rates more);

/* Counts a trial beyond the caches as one more way. */
void raise_ceiling(target *on, const trial *what, const measurement *result);

#endif
