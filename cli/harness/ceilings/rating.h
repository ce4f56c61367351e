/* Holds a result against what the device can do. */
#ifndef CLI_HARNESS_CEILINGS_RATING_H
#define CLI_HARNESS_CEILINGS_RATING_H

#include "harness/measure.h"

/* Sets the result's limits from the trial's traffic and peak, unless they are set. It may measure
 * a ceiling, so all ranks must call it. */
void rate_result(harness *h, const target *on, const trial *what, measurement *result);

#endif
