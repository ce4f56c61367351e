/* Lists of configs: from a JSON array, from flags alone, or built in. */
#ifndef CLI_SPATTER_SUITE_H
#define CLI_SPATTER_SUITE_H

#include "harness/survey_plan.h"
#include "reader.h"

/* The configs of any number of suites. It starts as zeros. */
typedef struct {
    spatter_config *configs;
    int count;
} spatter_list;

/* What a suite's file name may end in, outermost first, then NULL. */
extern const char *const spatter_file_endings[];

/* Each appends configs, with the flags of `from` in place of their keys, and takes their patterns
 * off `*memory_left`. */
ferry_status spatter_add_suite_file(const char *path, spatter_settings *from, size_t *memory_left,
                                    spatter_list *list);
ferry_status spatter_add_flag_config(spatter_settings *from, size_t *memory_left,
                                     spatter_list *list);

/* The names are stream, ustride and survey. Counts are for the caller to set. */
ferry_status spatter_add_built_in_suite(const char *name, survey_breadth breadth,
                                        spatter_settings *from, size_t *memory_left,
                                        spatter_list *list);

void spatter_free_list(spatter_list *list);

#endif
