/* What the tests of sparse products know of the run. */
#ifndef TESTS_SPARSE_SUITE_H
#define TESTS_SPARSE_SUITE_H

#include "support/support.h"

#include <ferry/ferry.h>
#include <ferry/sparse.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

extern ferry_queue *queue;
extern uint64_t first_seed;

/* Whether to run every combination: on request, and always on a real GPU. */
bool runs_everything(void);
bool is_simulated(void);

/* Whether millions of entries take no time: on openmp or a real GPU. */
bool is_fast(void);

#define skip_because(reason) (print_message("skipped: %s\n", reason), skip())

/* The value types in turn. The sample on OpenCL, which compiles slowly, has only f64. */
ferry_type type_in_turn(int turn);

/* The state of each of these is a strategy's name. */
void random_products(void **state);
void refreshed_values(void **state);
void beta_of_zero_overwrites_nan(void **state);
void matrices_without_entries(void **state);
void unaligned_vectors(void **state);
void infinity_stays_in_its_rows(void **state);
void alpha_of_zero_reads_no_x(void **state);
void one_long_row_among_short_ones(void **state);
void positions_beyond_31_bits(void **state);

void auto_finds_each_layout(void **state);
void shapes_follow_the_rules(void **state);
void bad_descriptions_are_refused(void **state);
void bad_arrays_are_refused(void **state);
void bad_options_are_refused(void **state);
void bad_operands_are_refused(void **state);
void freed_values_can_be_replaced(void **state);

#endif
