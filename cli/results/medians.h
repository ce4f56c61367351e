#ifndef CLI_RESULTS_MEDIANS_H
#define CLI_RESULTS_MEDIANS_H

#include <stddef.h>

void sort_reals(double *values, size_t count);

/* These sort the values. With an even count, each takes the one of the middle two that it names. */
double lower_median(double *values, size_t count);
double upper_median(double *values, size_t count);

#endif
