#ifndef CONFORMANCE_ROUNDING_H
#define CONFORMANCE_ROUNDING_H

#include <ferry/kernel.h>

/* Each adds `term` once for each iteration of its innermost loop. */
FERRY_DECLARE_KERNEL(sum_over_range, (float, term), (FERRY_RESULT(float), sum));
FERRY_DECLARE_KERNEL(sum_over_rows, (float, term), (FERRY_RESULT(float), sum));
FERRY_DECLARE_KERNEL(sum_over_teams, (float, term), (FERRY_RESULT(float), sum));
FERRY_DECLARE_KERNEL(sum_in_one_team, (float, term), (ferry_index, n), (FERRY_OUT(float), sum));
FERRY_DECLARE_KERNEL(sum_into_bins, (float, term), (FERRY_ARRAY_RESULT(float), bins));

/* The body keeps a NaN in `lowest` and `highest`, and passes it over in `number`. */
FERRY_DECLARE_KERNEL(keep_nan, (FERRY_IN(double), x), (FERRY_RESULT(double), lowest),
                     (FERRY_RESULT(float), highest), (FERRY_RESULT(double), number));
FERRY_DECLARE_KERNEL(keep_nan_in_a_team, (ferry_index, n), (FERRY_IN(double), x),
                     (FERRY_OUT(double), extremes));

#endif
