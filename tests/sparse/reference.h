/* Host arrays of any value type, and the product as its definition gives it. */
#ifndef TESTS_SPARSE_REFERENCE_H
#define TESTS_SPARSE_REFERENCE_H

#include "patterns.h"

typedef struct {
    long double re, im;
} number;

typedef struct {
    ferry_type type;
    ferry_index count;
    void *data;
} numbers;

size_t bytes_of(ferry_type type, ferry_index count);
numbers new_numbers(ferry_type type, ferry_index count);
number number_at(numbers array, ferry_index i);
void set_number(numbers array, ferry_index i, number value);

/* A number of that type, and never 0. Whole ones are so small that products are exact in any order,
 * which shows a lost entry even in a row whose rounding could hide it. */
number random_number(ferry_type type, bool whole, uint64_t *seed);
void randomize(numbers array, bool whole, uint64_t *seed);

typedef struct {
    const pattern *pattern;
    ferry_operation operation;
    number alpha, beta;
    numbers values, x, y;
    bool whole; /* all of these are */
} product;

/* Fails the test unless each element of `result` is within rounding of the product. */
void assert_product(const product *p, numbers result);

#endif
