/* Seeded inputs for sorts, selections, segments and scatters, which are checked by serial loops. */
#ifndef TESTS_SORTING_SUITE_H
#define TESTS_SORTING_SUITE_H

#include "kernels.h"
#include "support/cases.h"

#include <string.h>

#define COUNT_OF(array) (int)(sizeof(array) / sizeof *(array))

extern ferry_queue *queue;
extern uint64_t seed;

/* Starts a case, which a failure names, and frees the arrays of the one before. */
__attribute__((format(printf, 1, 2))) void begin_case(const char *format, ...);

/* For a test whose kernels are much like others, on a driver that compiles slowly. */
void skip_if_sampled(void);

/* How many seeded cases the device gets, of `most`. */
int case_budget(int most);

/* The longest array that the device gets, and the length for a case: 0 and 1 come first, then the
 * longest, and then any, evenly on a logarithmic scale. */
ferry_index longest_array(void);
ferry_index count_for_case(int number);

/* Each of the six number types in turn. A driver that compiles slowly gets only one. */
ferry_type type_for_case(int number);

/* Zeros on the host; a copy of them, or poison for NULL, on the device; and a copy of that. */
void *on_host(ferry_index count, size_t element_bytes);
void *on_device(const void *host, ferry_index count, size_t element_bytes);
void *fetched(const void *device, ferry_index count, size_t element_bytes);

/* As on_device, but as often as not one element into its allocation. */
void *shifted(const void *host, ferry_index count, size_t element_bytes);

#define assert_device_has(device, expected, count, element_bytes) \
    compare_bytes(device, expected, count, element_bytes, __FILE__, __LINE__)
void compare_bytes(const void *device, const void *expected, ferry_index count,
                   size_t element_bytes, const char *file, int line);

typedef enum {
    ANY_BITS,
    FEW_VALUES, /* the type's extremes among them, and both zeros and several NaNs */
    CLUSTERS,   /* small numbers, and a few outliers */
    RISING,
    FALLING,
    ALL_EQUAL,
    SPREADS
} spread;

void *random_numbers(ferry_type type, ferry_index count, spread how);
void *random_bytes(ferry_index count, size_t element_bytes);

/* Whole numbers so small that their sums are exact. The type may be complex. */
void *small_numbers(ferry_type type, ferry_index count);
void add_number(ferry_type type, void *sums, ferry_index to, const void *terms, ferry_index from);

/* Negative, 0 or positive, by C's comparisons, with NaNs last. */
int compare_numbers(ferry_type type, const void *a, const void *b);

typedef struct {
    ferry_index count;
    int64_t *offsets; /* on the host */
    ferry_segments on_device;
} segmentation;

/* By turns: short, long, one with nearly all, mostly empty, and lengths of any scale. */
segmentation random_segments(ferry_index items, int number);

#endif
