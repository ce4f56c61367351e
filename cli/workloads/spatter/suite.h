/* A suite is a JSON array of configs. */
#ifndef CLI_SPATTER_SUITE_H
#define CLI_SPATTER_SUITE_H

#include "config.h"

/* The configs of any number of suites. It starts as zeros. */
typedef struct {
    spatter_config *configs;
    int count;
} spatter_list;

/* Appends a suite's configs, and takes their patterns off `*memory_left`. With `skip_unsupported`,
 * a kernel that Ferry lacks gets a warning instead of an error. */
ferry_status spatter_read_suite(const char *path, bool skip_unsupported, size_t *memory_left,
                                spatter_list *list);

/* Appends the survey's own configs, whose counts are for the caller to lower. */
ferry_status spatter_add_built_in_suite(size_t *memory_left, spatter_list *list);

void spatter_free_list(spatter_list *list);

#endif
