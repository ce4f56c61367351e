/* The suites that Ferry generates. */
#ifndef CLI_SPATTER_BUILT_IN_H
#define CLI_SPATTER_BUILT_IN_H

#include <ferry/status.h>

#include <jansson.h>

/* The JSON of stream, ustride or survey, without counts. */
ferry_status spatter_make_built_in_suite(const char *name, json_t **suite);

#endif
