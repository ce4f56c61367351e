/* Counts launches by the code that the runtime chose for them. A GPU's defaults follow from the
 * compiled body, so nothing else shows that a test reaches them. */
#ifndef DIFFERENTIAL_CENSUS_H
#define DIFFERENTIAL_CENSUS_H

#include <ferry/ferry.h>

/* Call it after each launch. */
void count_launch(const ferry_shape *shape);

/* Prints a line for each kind of version, unless the device has no compiler, and starts again. */
void report_launches(const char *device);

#endif
