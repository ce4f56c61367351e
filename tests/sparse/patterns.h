/* Seeded patterns of entries, of the kinds that strategies treat differently. */
#ifndef TESTS_SPARSE_PATTERNS_H
#define TESTS_SPARSE_PATTERNS_H

#include "suite.h"

/* Starts as zeros but for `family` and `cols`, and grows row by row. */
typedef struct {
    const char *family;
    ferry_index rows, cols, entries;
    int64_t *offsets; /* NULL until a row is added */
    int32_t *columns;
} pattern;

/* Adds a row of random columns, in any order and with repeats. */
void add_random_row(pattern *p, ferry_index length, uint64_t *seed);

extern const int family_count;

/* A pattern of that family with `size` entries or so. */
pattern random_pattern(int family, ferry_index size, uint64_t *seed);
void free_pattern(pattern *p);

#endif
