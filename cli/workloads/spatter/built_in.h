/* The suites that Ferry generates. */
#ifndef CLI_SPATTER_BUILT_IN_H
#define CLI_SPATTER_BUILT_IN_H

#include "harness/survey_plan.h"

#include <jansson.h>

/* The JSON of stream, ustride or survey, without counts. Only the last has a breadth. */
ferry_status spatter_make_built_in_suite(const char *name, survey_breadth breadth, json_t **suite);

#endif
