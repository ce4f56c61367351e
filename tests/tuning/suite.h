/* Each of these runs one group of tests, and returns how many failed. */
#ifndef TESTS_TUNING_SUITE_H
#define TESTS_TUNING_SUITE_H

#include "support/support.h"

#include <ferry/tune.h>

int test_file(void);
int test_search(void);
int test_shapes(void);
int test_versions(void);

#endif
