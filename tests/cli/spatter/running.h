/* What the tests of ferry spatter share. */
#ifndef TESTS_CLI_SPATTER_RUNNING_H
#define TESTS_CLI_SPATTER_RUNNING_H

#include "cli/invoke.h"

#define SPATTER(...) FERRY("spatter", "-bserial", __VA_ARGS__)
#define SPATTER_JSON(...) SPATTER(__VA_ARGS__, "--no-ceiling", "--json")

/* Writes suite.json, with single quotes standing for double ones. */
const char *suite_of(const char *text);

/* Runs a suite on the serial device, with --json. */
outcome run_suite(const char *text);

static inline json_t *result_at(outcome run, size_t index)
{
    return json_array_get(run.results, index);
}

/* The array at `path`, written without spaces. */
void assert_list(json_t *object, const char *path, const char *expected);

#endif
