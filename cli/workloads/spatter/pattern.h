/* Spatter's patterns: a list, UNIFORM, MS1 or LAPLACIAN. */
#ifndef CLI_SPATTER_PATTERN_H
#define CLI_SPATTER_PATTERN_H

#include <ferry/status.h>

typedef struct {
    int64_t *entries; /* none is negative */
    ferry_index length;
    int64_t delta;   /* what its generator sets the delta to, or 0 */
    int64_t largest; /* set with the modifiers */
} spatter_pattern;

enum { SPATTER_LONGEST_PATTERN = 1 << 30 };

/* Fails if a generator's pattern would be too long or not fit. Other text has a length of 0. */
ferry_status spatter_check_generator_size(const char *text, size_t memory_limit,
                                          ferry_index *length);

/* Both need spatter_free_pattern() even after a failure. Entries start as zeros. */
ferry_status spatter_new_pattern(ferry_index length, size_t memory_limit, spatter_pattern *pattern);
ferry_status spatter_parse_pattern(const char *text, size_t memory_limit, spatter_pattern *pattern);
void spatter_free_pattern(spatter_pattern *pattern);

#endif
